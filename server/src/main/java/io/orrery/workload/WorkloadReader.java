package io.orrery.workload;

import static io.orrery.model.JsonUndefined.UNDEFINED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import io.orrery.model.RequestException;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import io.orrery.sql.SqlQuery;
import io.orrery.sql.syntax.QueryParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads workload files, in YAML or JSON. A mistake is a 400 that says where it is. */
public final class WorkloadReader {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_OPERATIONS = 500;
  private static final int MAX_MONTHS = 1200;

  private static final long MAX_ITEMS = 10_000_000_000_000L;
  private static final long MAX_SIZE = 1L << 53;

  private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*\"");
  private static final List<String> ACTIONS =
      List.of("read", "query", "create", "update", "delete", "batch");
  private static final List<String> OPERATION_FIELDS =
      Stream.concat(Stream.of("name", "perSecond", "hot", "parameters", "size"), ACTIONS.stream())
          .toList();
  private static final List<String> FIELDS =
      List.of(
          "operations",
          "throughput",
          "mode",
          "partitions",
          "items",
          "storage",
          "sizes",
          "months",
          "ttl",
          "uniqueKeys");

  private WorkloadReader() {}

  public static Workload read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a directory, not a workload file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      return parse(
          IOUtils.toString(new UnicodeReader(new ByteArrayInputStream(bytes))), file.toString());
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    }
  }

  /** Reads the text of a workload, which messages call by the given name. */
  public static Workload parse(String text, String name) {
    if (text.getBytes(UTF_8).length > MAX_BYTES) {
      throw Failure.BAD_REQUEST.because("A workload can be at most 1 MB, and %s is larger.", name);
    }
    // YAML would read JSON too, were it not for tabs.
    JsonFactory factory = JSON_START.matcher(text).lookingAt() ? Json.FACTORY : yaml();
    try (JsonParser parser = factory.createParser(text)) {
      parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION).nextToken();
      JsonValue json = Json.read(parser);
      if (parser.nextToken() != null && !parser.getText().isEmpty()) {
        throw Failure.BAD_REQUEST.because("More text follows the workload in %s.", name);
      }
      return fromJson(json, name);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw Failure.BAD_REQUEST.because(
          "Cannot read %s near line %d: %s",
          name,
          at == null ? 1 : Math.max(1, at.getLineNr()),
          e.getOriginalMessage().strip().replaceAll("\\s+", " "));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Left to itself, YAML would read the country NO as false. */
  private static JsonFactory yaml() {
    return YAMLFactory.builder()
        .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
        .build();
  }

  public static Workload fromJson(JsonValue json, String name) {
    var fields = new Fields(json, name, FIELDS);
    List<JsonValue> listed = fields.list("operations");
    if (listed.size() > MAX_OPERATIONS) {
      throw fields.wrong("there can be at most %d operations", MAX_OPERATIONS);
    }
    List<Operation> operations = new ArrayList<>();
    for (JsonValue each : listed) {
      int number = operations.size() + 1;
      var place = "operation " + number + " of " + name;
      operations.add(operation(new Fields(each, place, OPERATION_FIELDS), number));
    }
    if (operations.stream().mapToInt(each -> each.hot().size()).sum() > Workload.MAX_HOT_VALUES) {
      throw fields.wrong("there can be at most %d hot values in all", Workload.MAX_HOT_VALUES);
    }
    return new Workload(
        fields.smallCount("throughput", Throughput.MAX_RU),
        mode(fields),
        fields.smallCount("partitions", RangeMap.MAX_RANGES),
        fields.count("items", MAX_ITEMS),
        fields.count("storage", MAX_SIZE),
        fields.list("sizes").stream().map(each -> size(each, name)).toList(),
        fields.smallCount("months", MAX_MONTHS),
        fields.count("ttl", Integer.MAX_VALUE),
        fields.list("uniqueKeys").stream().map(fields::pathsOf).toList(),
        operations);
  }

  private static Throughput.@Nullable Mode mode(Fields fields) {
    String mode = fields.text("mode");
    if (mode == null) {
      return null;
    }
    return Arrays.stream(Throughput.Mode.values())
        .filter(each -> each.name().equalsIgnoreCase(mode))
        .findFirst()
        .orElseThrow(() -> fields.wrong("mode must be manual or autoscale, not '%s'", mode));
  }

  private static PathSize size(JsonValue json, String name) {
    var fields =
        new Fields(
            json,
            "the sizes of " + name,
            List.of("path", "distinct", "largest", "value", "current"));
    return new PathSize(
        fields.path("path"),
        fields.count("distinct", MAX_ITEMS),
        fields.number("largest", 0, 1),
        fields.raw("value").isDefined() ? keyValue(fields) : UNDEFINED,
        fields.flag("current"));
  }

  private static Operation operation(Fields fields, int number) {
    List<Hot> hot = fields.list("hot").stream().map(each -> hot(each, fields.place())).toList();
    if (hot.stream().mapToDouble(Hot::share).sum() > 1.000_001) {
      throw fields.wrong("the shares of hot add up to more than 1");
    }
    return new Operation(
        Objects.requireNonNullElse(fields.text("name"), "operation " + number),
        fields.required("perSecond", fields.number("perSecond", 0, Workload.MAX_RATE)),
        action(fields),
        hot);
  }

  private static Hot hot(JsonValue json, String place) {
    var fields = new Fields(json, "hot, in " + place, List.of("path", "value", "share"));
    return new Hot(
        fields.path("path"),
        keyValue(fields),
        fields.required("share", fields.number("share", 0, 1)));
  }

  private static JsonValue keyValue(Fields fields) {
    if (!fields.raw("value").isPrimitive()) {
      throw fields.wrong("value must be a string, number, boolean or null");
    }
    return fields.raw("value");
  }

  private static Action action(Fields fields) {
    List<String> given = ACTIONS.stream().filter(fields::has).toList();
    if (given.size() != 1) {
      throw fields.wrong("give exactly one of %s", String.join(", ", ACTIONS));
    }
    String kind = given.get(0);
    return switch (kind) {
      case "query" -> query(fields);
      case "create" -> create(fields);
      case "update" -> new Action.Update(fields.pathsOf(fields.raw(kind)));
      case "read" -> new Action.Read(somePaths(fields, kind));
      case "delete" -> new Action.Delete(somePaths(fields, kind));
      default ->
          new Action.Batch(
              somePaths(fields, kind),
              Objects.requireNonNullElse(fields.smallCount("size", Limits.BATCH_OPERATIONS), 2));
    };
  }

  private static Action create(Fields fields) {
    if (!Objects.equals(fields.flag("create"), true)) {
      throw fields.wrong("create can only be true");
    }
    return new Action.Create();
  }

  private static List<PropertyPath> somePaths(Fields fields, String name) {
    List<PropertyPath> paths = fields.pathsOf(fields.raw(name));
    if (paths.isEmpty()) {
      throw fields.wrong("%s needs at least one path, such as [/id]", name);
    }
    return paths;
  }

  private static Action query(Fields fields) {
    Map<String, JsonValue> parameters = new LinkedHashMap<>();
    if (fields.raw("parameters") instanceof JsonObject given) {
      given
          .members()
          .forEach(
              (name, value) -> parameters.put(name.startsWith("@") ? name : "@" + name, value));
    } else if (fields.has("parameters")) {
      throw fields.wrong("parameters must be names and values, such as {limit: 10}");
    }
    String text = fields.required("query", fields.text("query"));
    try {
      QueryParser.parse(text);
    } catch (RequestException e) {
      throw Failure.BAD_REQUEST.because(
          "In %s, the query is wrong. %s", fields.place(), String.valueOf(e.getMessage()));
    }
    return new Action.Query(new SqlQuery(text, parameters));
  }
}
