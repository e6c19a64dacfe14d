package io.orrery.engine.operations;

import io.orrery.model.Failure;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import java.util.Locale;

/** One operation of a patch. */
sealed interface PatchStep {

  JsonObject applyTo(JsonObject item);

  static PatchStep parse(JsonObject json) {
    String op = json.requiredString("op");
    PatchPath path = PatchPath.parse(json.requiredString("path"));
    return switch (op.toLowerCase(Locale.ROOT)) {
      case "add" -> new Add(path, value(json));
      case "set" -> new Set(path, value(json));
      case "replace" -> new Replace(path, value(json));
      case "remove" -> new Remove(path);
      case "incr" -> new Increment(path, amount(json));
      case "move" -> new Move(PatchPath.parse(json.requiredString("from")), path);
      default ->
          throw Failure.BAD_REQUEST.because(
              "'%s' is not a patch operation. Use add, set, replace, remove, incr or move.", op);
    };
  }

  private static JsonValue value(JsonObject json) {
    if (!json.get("value").isDefined()) {
      throw Failure.BAD_REQUEST.because("The patch operation %s needs a value.", json.get("op"));
    }
    return json.get("value");
  }

  private static JsonNumber amount(JsonObject json) {
    if (json.get("value") instanceof JsonNumber amount) {
      return amount;
    }
    throw Failure.BAD_REQUEST.because("The patch operation \"incr\" needs a number as its value.");
  }

  record Add(PatchPath path, JsonValue value) implements PatchStep {
    @Override
    public JsonObject applyTo(JsonObject item) {
      return path.insert(item, value);
    }
  }

  record Set(PatchPath path, JsonValue value) implements PatchStep {
    @Override
    public JsonObject applyTo(JsonObject item) {
      return path.set(item, value);
    }
  }

  record Replace(PatchPath path, JsonValue value) implements PatchStep {
    @Override
    public JsonObject applyTo(JsonObject item) {
      path.existingIn(item);
      return path.set(item, value);
    }
  }

  record Remove(PatchPath path) implements PatchStep {
    @Override
    public JsonObject applyTo(JsonObject item) {
      return path.remove(item);
    }
  }

  record Increment(PatchPath path, JsonNumber amount) implements PatchStep {
    @Override
    public JsonObject applyTo(JsonObject item) {
      JsonValue current = path.valueIn(item);
      if (!current.isDefined()) {
        return path.set(item, amount);
      }
      if (current instanceof JsonNumber number) {
        return path.set(item, plus(number));
      }
      throw Failure.BAD_REQUEST.because("The value at '%s' is not a number to increment.", path);
    }

    /** Whole numbers stay exact for as long as they fit 64 bits. */
    private JsonNumber plus(JsonNumber number) {
      double sum = number.value() + amount.value();
      boolean exact = number.isLong() && amount.isLong() && Math.abs(sum) < 0x1p63;
      return exact ? JsonNumber.of(number.longValue() + amount.longValue()) : JsonNumber.of(sum);
    }
  }

  record Move(PatchPath from, PatchPath to) implements PatchStep {
    public Move {
      if (to.isInside(from)) {
        throw Failure.BAD_REQUEST.because("'%s' cannot be moved into itself, to '%s'.", from, to);
      }
    }

    @Override
    public JsonObject applyTo(JsonObject item) {
      return to.insert(from.remove(item), from.existingIn(item));
    }
  }
}
