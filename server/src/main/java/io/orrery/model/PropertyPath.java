package io.orrery.model;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A path through nested objects, written {@code /address/city} or {@code /"first name"}. */
public record PropertyPath(List<String> names) {
  public static final PropertyPath ID = of("id");

  private static final Pattern SEGMENT =
      Pattern.compile("/(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'|([^/\"'][^/]*+))");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_]+");

  public PropertyPath {
    names = List.copyOf(names);
  }

  public static PropertyPath of(String... names) {
    return new PropertyPath(List.of(names));
  }

  public static PropertyPath parse(String text) {
    return new PropertyPath(segments(text).stream().map(Segment::name).toList());
  }

  /** One step of a written path. Quotes make a name of what would be a wildcard. */
  record Segment(String name, boolean quoted) {
    boolean isSymbol(String symbol) {
      return !quoted && name.equals(symbol);
    }
  }

  static List<Segment> segments(String text) {
    List<Segment> segments = new ArrayList<>();
    Matcher matcher = SEGMENT.matcher(text);
    int position = 0;
    do {
      if (!matcher.region(position, text.length()).lookingAt()) {
        throw Failure.BAD_REQUEST.because(
            "'%s' is not a valid path. Write it as /name or /parent/child.", text);
      }
      segments.add(segment(matcher));
      position = matcher.end();
    } while (position < text.length());
    return segments;
  }

  private static Segment segment(Matcher matcher) {
    if (matcher.group(1) != null) {
      return new Segment(ESCAPE.matcher(matcher.group(1)).replaceAll("$1"), true);
    }
    boolean quoted = matcher.group(2) != null;
    return new Segment(matcher.group(quoted ? 2 : 3), quoted);
  }

  /** The value at this path, or undefined. */
  public JsonValue valueIn(JsonValue root) {
    JsonValue value = root;
    for (String name : names) {
      value = value.get(name);
    }
    return value;
  }

  public PropertyPath child(String name) {
    List<String> longer = new ArrayList<>(names);
    longer.add(name);
    return new PropertyPath(longer);
  }

  public String lastName() {
    return names.get(names.size() - 1);
  }

  @Override
  public String toString() {
    return names.stream().map(name -> "/" + quoteIfNeeded(name)).collect(Collectors.joining());
  }

  private static String quoteIfNeeded(String name) {
    if (PLAIN_NAME.matcher(name).matches()) {
      return name;
    }
    return '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
