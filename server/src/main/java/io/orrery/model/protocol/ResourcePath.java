package io.orrery.model.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.Failure;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The address of a resource or a feed, as decoded segments in which types and ids alternate: {@code
 * dbs, shop, colls, orders, docs}. Orrery's own API has the same shape under {@code /_orrery/}.
 */
public record ResourcePath(List<String> segments) {
  /** The first segment of Orrery's own API. */
  public static final String ORRERY = "_orrery";

  public ResourcePath {
    segments = List.copyOf(segments);
  }

  public static ResourcePath of(String... segments) {
    return new ResourcePath(List.of(segments));
  }

  public static ResourcePath container(String database, String container) {
    return of("dbs", database, "colls", container);
  }

  /** Reads the path of a URL, ignoring doubled and trailing slashes. */
  public static ResourcePath parse(String encoded) {
    List<String> segments = new ArrayList<>();
    for (String segment : encoded.split("/", -1)) {
      if (!segment.isEmpty()) {
        segments.add(segment.indexOf('%') < 0 ? segment : decode(segment));
      }
    }
    return new ResourcePath(segments);
  }

  private static String decode(String segment) {
    try {
      return URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw Failure.BAD_REQUEST.because(
          "'%s' in the URL is not percent-encoded properly.", segment);
    }
  }

  public ResourcePath child(String... more) {
    List<String> longer = new ArrayList<>(segments);
    longer.addAll(List.of(more));
    return new ResourcePath(longer);
  }

  /** The same path under {@code /_orrery/}. */
  public ResourcePath inOrreryApi() {
    return of(ORRERY).child(segments.toArray(String[]::new));
  }

  public boolean isOrreryApi() {
    return !segments.isEmpty() && segments.get(0).equals(ORRERY);
  }

  /** The types and ids, without {@code _orrery} in front. */
  public List<String> steps() {
    return isOrreryApi() ? segments.subList(1, segments.size()) : segments;
  }

  /** The id at a depth: 0 for the database, 1 for the container, 2 for the item. */
  public String id(int depth) {
    return steps().get(2 * depth + 1);
  }

  /** Whether the ids are {@code _rid} values and not names. */
  public boolean isByRid() {
    List<String> steps = steps();
    return steps.size() > 1
        && (steps.get(0).equals("offers")
            || (steps.get(0).equals("dbs") && ResourceId.isDatabase(steps.get(1))));
  }

  /** The resource type that a signature names. */
  public String signedType() {
    List<String> steps = signedSteps();
    return steps.isEmpty() ? "" : steps.get((steps.size() - 1) / 2 * 2).toLowerCase(Locale.ROOT);
  }

  /** The resource link that a signature names: the resource itself, or the owner of a feed. */
  public String signedLink() {
    List<String> resource = signedResource();
    return isByRid() ? resource.get(resource.size() - 1).toLowerCase(Locale.ROOT) : namedLink();
  }

  /** The link that is signed by a client that takes every id for a name. */
  public String namedLink() {
    return String.join("/", signedResource());
  }

  private List<String> signedResource() {
    List<String> steps = signedSteps();
    return steps.subList(0, steps.size() / 2 * 2);
  }

  /** The path with each id replaced by a star, by which requests are routed. */
  public String shape() {
    var shape = new StringBuilder();
    int firstStep = isOrreryApi() ? 1 : 0;
    for (int i = 0; i < segments.size(); i++) {
      boolean isId = i > firstStep && (i - firstStep) % 2 == 1;
      shape.append('/').append(isId ? "*" : segments.get(i).replace("/", "%2F"));
    }
    return shape.isEmpty() ? "/" : shape.toString();
  }

  /** An operation on a container is signed as the container. */
  private List<String> signedSteps() {
    List<String> steps = steps();
    return steps.size() == 6 && steps.get(4).equals("operations") ? steps.subList(0, 4) : steps;
  }

  /** The percent-encoded path, without a leading slash. */
  public String encoded() {
    return segments.stream()
        .map(segment -> URLEncoder.encode(segment, UTF_8).replace("+", "%20"))
        .collect(Collectors.joining("/"));
  }

  @Override
  public String toString() {
    return "/" + String.join("/", segments);
  }
}
