package io.orrery.workload;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.RequestException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One mapping of a workload file. Names may be in any case, and errors say where they are. */
final class Fields {

  private final String place;
  private final Map<String, JsonValue> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Fields(JsonValue json, String place, List<String> allowed) {
    this.place = place;
    if (!(json instanceof JsonObject object)) {
      throw wrong("expected names and values, such as %s: ...", allowed.get(0));
    }
    object
        .members()
        .forEach(
            (name, value) -> {
              if (allowed.stream().noneMatch(name::equalsIgnoreCase)) {
                throw wrong("'%s' is not known. Use %s", name, String.join(", ", allowed));
              }
              if (values.put(name, value) != null) {
                throw wrong("'%s' is given twice", name);
              }
            });
  }

  RequestException wrong(String template, Object... facts) {
    return Failure.BAD_REQUEST.because("In %s, %s.", place, template.formatted(facts));
  }

  String place() {
    return place;
  }

  /** The value as written, null included. */
  JsonValue raw(String name) {
    return values.getOrDefault(name, UNDEFINED);
  }

  boolean has(String name) {
    return raw(name).isDefined() && raw(name) != JsonNull.NULL;
  }

  @Nullable String text(String name) {
    if (!has(name)) {
      return null;
    }
    if (!raw(name).isPrimitive()) {
      throw wrong("%s must be text", name);
    }
    return raw(name) instanceof JsonString text ? text.value() : raw(name).toString();
  }

  @Nullable Boolean flag(String name) {
    String text = text(name);
    if (text == null) {
      return null;
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> true;
      case "false", "no" -> false;
      default -> throw wrong("%s must be true or false, not %s", name, raw(name));
    };
  }

  @Nullable Double number(String name, double least, double most) {
    if (!has(name)) {
      return null;
    }
    double value = amount(raw(name));
    if (!(value >= least && value <= most)) {
      throw wrong(
          "%s must be a plain number from %,.0f to %,.0f, not %s", name, least, most, raw(name));
    }
    return value;
  }

  private static double amount(JsonValue value) {
    if (value instanceof JsonNumber number) {
      return number.value();
    }
    return value instanceof JsonString text ? Amount.parse(text.value()) : Double.NaN;
  }

  @Nullable Long count(String name, long most) {
    Double value = number(name, 1, (double) most);
    if (value != null && raw(name) instanceof JsonNumber number && !number.isLong()) {
      throw wrong("%s must be a whole number, not %s", name, number);
    }
    return value == null ? null : Math.round(value);
  }

  @Nullable Integer smallCount(String name, int most) {
    Long value = count(name, most);
    return value == null ? null : value.intValue();
  }

  <T> T required(String name, @Nullable T value) {
    if (value == null) {
      throw wrong("%s is missing", name);
    }
    return value;
  }

  /** A list, where one value by itself is a list of one. */
  List<JsonValue> list(String name) {
    return has(name) ? listOf(raw(name)) : List.of();
  }

  private static List<JsonValue> listOf(JsonValue value) {
    return value instanceof JsonArray array ? array.elements() : List.of(value);
  }

  PropertyPath path(String name) {
    return pathOf(required(name, has(name) ? raw(name) : null));
  }

  List<PropertyPath> pathsOf(JsonValue list) {
    return listOf(list).stream().map(this::pathOf).distinct().toList();
  }

  private PropertyPath pathOf(JsonValue value) {
    if (!(value instanceof JsonString text) || !text.value().matches("/.*[^/]")) {
      throw wrong("%s is not a path. Write it as /name or /parent/child", value);
    }
    return PropertyPath.parse(text.value());
  }
}
