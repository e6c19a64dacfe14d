package io.orrery.workload;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.partition.Throughput;
import io.orrery.sql.SqlQuery;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes workloads as {@link WorkloadReader} reads them. Rates and shares keep four digits. */
public final class WorkloadWriter {
  private static final MathContext DIGITS = new MathContext(4);

  private WorkloadWriter() {}

  /** The text of a workload file, under some lines of comment, which may hold users' text. */
  public static String toYaml(Workload workload, List<String> comments) {
    var text = new StringWriter();
    comments.forEach(
        line ->
            text.append("# ").append(line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ")).append('\n'));
    YAMLFactory yaml =
        YAMLFactory.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
            .build();
    try (JsonGenerator out = yaml.createGenerator(text)) {
      Json.write(toJson(workload), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public static JsonObject toJson(Workload workload) {
    Throughput.Mode mode = workload.mode();
    return JsonObject.builder()
        .put("throughput", whole(workload.throughput()))
        .put(
            "mode", mode == null ? UNDEFINED : new JsonString(mode.name().toLowerCase(Locale.ROOT)))
        .put("partitions", whole(workload.partitions()))
        .put("items", whole(workload.items()))
        .put("storage", whole(workload.bytes()))
        .put("sizes", unlessEmpty(workload.sizes(), WorkloadWriter::size))
        .put("months", whole(workload.months()))
        .put("ttl", whole(workload.ttl()))
        .put("uniqueKeys", unlessEmpty(workload.uniqueKeys(), WorkloadWriter::paths))
        .put(
            "operations",
            JsonArray.copyOf(
                workload.operations().stream().map(WorkloadWriter::operation).toList()))
        .build();
  }

  private static JsonValue size(PathSize size) {
    return JsonObject.builder()
        .put("path", size.path().toString())
        .put("distinct", whole(size.distinct()))
        .put("largest", size.largest() == null ? UNDEFINED : rounded(size.largest(), DIGITS))
        .put("value", size.value())
        .put("current", size.current() == null ? UNDEFINED : JsonBoolean.of(size.current()))
        .build();
  }

  private static JsonValue operation(Operation operation) {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("name", operation.name())
            .put("perSecond", rounded(operation.perSecond(), DIGITS));
    Action action = operation.action();
    if (action instanceof Action.Read read) {
      json.put("read", paths(read.known()));
    } else if (action instanceof Action.Update update) {
      json.put("update", paths(update.changed()));
    } else if (action instanceof Action.Delete delete) {
      json.put("delete", paths(delete.known()));
    } else if (action instanceof Action.Batch batch) {
      json.put("batch", paths(batch.shared())).put("size", batch.size());
    } else if (action instanceof Action.Query query) {
      json.put("query", query.query().text()).put("parameters", parameters(query.query()));
    } else {
      json.put("create", true);
    }
    return json.put("hot", unlessEmpty(operation.hot(), WorkloadWriter::hot)).build();
  }

  private static JsonValue parameters(SqlQuery query) {
    JsonObject.Builder json = JsonObject.builder();
    query.parameters().forEach((name, value) -> json.put(name.substring(1), value));
    return query.parameters().isEmpty() ? UNDEFINED : json.build();
  }

  private static JsonValue hot(Hot hot) {
    // Shares are rounded down, so that they never add up to more than one.
    var down = new MathContext(DIGITS.getPrecision(), RoundingMode.DOWN);
    return JsonObject.builder()
        .put("path", hot.path().toString())
        .put("value", hot.value())
        .put("share", rounded(hot.share(), down))
        .build();
  }

  private static JsonValue paths(List<PropertyPath> paths) {
    return JsonArray.ofStrings(paths.stream().map(PropertyPath::toString).toList());
  }

  private static <T> JsonValue unlessEmpty(List<T> list, Function<T, JsonValue> writer) {
    return list.isEmpty() ? UNDEFINED : JsonArray.copyOf(list.stream().map(writer).toList());
  }

  private static JsonValue whole(@Nullable Number number) {
    return number == null ? UNDEFINED : JsonNumber.of(number.longValue());
  }

  private static JsonValue rounded(double number, MathContext digits) {
    return JsonNumber.of(BigDecimal.valueOf(number).round(digits).doubleValue());
  }
}
