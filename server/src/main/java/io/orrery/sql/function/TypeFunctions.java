package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonType;
import io.orrery.model.JsonValue;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.ResourceId;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** Functions that test and convert types, and that choose between values. */
final class TypeFunctions {
  private TypeFunctions() {}

  static void register(Builtins.Registrar functions) {
    test(functions, "IS_DEFINED", JsonValue::isDefined);
    test(functions, "IS_PRIMITIVE", JsonValue::isPrimitive);
    test(functions, "IS_NULL", JsonNull.class::isInstance);
    test(functions, "IS_BOOL", JsonBoolean.class::isInstance);
    // The Java SDK spells it so when it resumes an ORDER BY.
    test(functions, "IS_BOOLEAN", JsonBoolean.class::isInstance);
    test(functions, "IS_NUMBER", JsonNumber.class::isInstance);
    test(functions, "IS_STRING", JsonString.class::isInstance);
    test(functions, "IS_ARRAY", JsonArray.class::isInstance);
    test(functions, "IS_OBJECT", JsonObject.class::isInstance);
    test(functions, "IS_INTEGER", Signature.Type.INTEGER::accepts);
    test(
        functions,
        "IS_FINITE_NUMBER",
        value -> value instanceof JsonNumber number && Double.isFinite(number.value()));
    test(
        functions,
        "IS_DATETIME",
        value -> value instanceof JsonString text && Dates.parse(text.value()) != null);

    functions.add("ToString", "any", TypeFunctions::toText);
    functions.add("StringToNull", "string", args -> parse(args, JsonType.NULL));
    functions.add("StringToBoolean", "string", args -> parse(args, JsonType.BOOLEAN));
    functions.add("StringToNumber", "string", args -> parse(args, JsonType.NUMBER));
    functions.add("StringToArray", "string", args -> parse(args, JsonType.ARRAY));
    functions.add("StringToObject", "string", args -> parse(args, JsonType.OBJECT));

    functions.add("IIF", "any any any", args -> args.get(args.get(0).isTrue() ? 1 : 2));
    functions.add("CHOOSE", "integer any+", TypeFunctions::choose);
    functions.add("DOCUMENTID", "object", TypeFunctions::documentId);
  }

  private static void test(Builtins.Registrar functions, String name, Predicate<JsonValue> test) {
    functions.add(name, "any", args -> JsonBoolean.of(test.test(args.get(0))));
  }

  private static JsonValue toText(Arguments args) {
    JsonValue value = args.get(0);
    if (!value.isDefined() || value instanceof JsonString) {
      return value;
    }
    args.environment().weigh(value);
    return new JsonString(value.toString());
  }

  private static JsonValue parse(Arguments args, JsonType wanted) {
    args.environment().reserve(4L * args.string(0).length());
    try {
      JsonValue value = Json.parse(args.string(0));
      return value.type() == wanted ? value : UNDEFINED;
    } catch (RequestException notJson) {
      return UNDEFINED;
    }
  }

  private static JsonValue choose(Arguments args) {
    int index = args.clamped(0, Integer.MAX_VALUE);
    return index > 0 && args.has(index) ? args.get(index) : UNDEFINED;
  }

  private static JsonValue documentId(Arguments args) {
    OptionalLong number =
        args.get(0).get("_rid") instanceof JsonString rid
            ? ResourceId.childNumber(rid.value())
            : OptionalLong.empty();
    return number.isPresent() ? JsonNumber.of(number.getAsLong()) : UNDEFINED;
  }
}
