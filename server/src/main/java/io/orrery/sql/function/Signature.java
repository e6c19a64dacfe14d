package io.orrery.sql.function;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The parameters of a function. If it repeats, the last may be given any number of times. */
public record Signature(List<Type> types, int required, boolean repeats) {
  /** What an argument must be for the function to have a result. */
  public enum Type {
    NUMBER,
    INTEGER,
    STRING,
    BOOLEAN,
    ARRAY,
    OBJECT,
    ANY;

    boolean accepts(JsonValue value) {
      return switch (this) {
        case NUMBER -> value instanceof JsonNumber;
        case INTEGER -> value instanceof JsonNumber number && number.isLong();
        case STRING -> value instanceof JsonString;
        case BOOLEAN -> value instanceof JsonBoolean;
        case ARRAY -> value instanceof JsonArray;
        case OBJECT -> value instanceof JsonObject;
        case ANY -> true;
      };
    }
  }

  /** Reads types separated by spaces, in which {@code ?} marks an optional one and + repeats. */
  static Signature parse(String text) {
    List<Type> types = new ArrayList<>();
    int required = 0;
    for (String word : text.isEmpty() ? new String[0] : text.split(" ", -1)) {
      types.add(Type.valueOf(word.replace("?", "").replace("+", "").toUpperCase(Locale.ROOT)));
      required += word.endsWith("?") ? 0 : 1;
    }
    return new Signature(List.copyOf(types), required, text.endsWith("+"));
  }

  public boolean allows(int count) {
    return count >= required && (repeats || count <= types.size());
  }

  /** How many arguments it takes, in words. */
  public String arity() {
    if (repeats) {
      return "at least " + required;
    }
    return required == types.size() ? "" + required : required + " to " + types.size();
  }

  boolean accepts(JsonValue[] values) {
    for (int i = 0; i < values.length; i++) {
      if (!types.get(Math.min(i, types.size() - 1)).accepts(values[i])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    var text = new StringJoiner(", ", "(", repeats ? ", ...)" : ")");
    for (int i = 0; i < types.size(); i++) {
      text.add(types.get(i).name().toLowerCase(Locale.ROOT) + (i < required ? "" : "?"));
    }
    return text.toString();
  }
}
