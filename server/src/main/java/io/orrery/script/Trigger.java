package io.orrery.script;

import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.operations.ItemOperation;
import io.orrery.engine.scripts.ScriptKind;
import io.orrery.engine.scripts.StoredScript;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import java.util.List;
import java.util.Locale;

/** A trigger: when it runs, and on which operations. */
public record Trigger(StoredScript script) {
  private static final List<String> TYPES = List.of("pre", "post");
  private static final List<String> OPERATIONS =
      List.of("all", "create", "replace", "update", "upsert", "delete");

  /** Refuses a definition that lacks a valid type or operation. */
  public static void check(JsonObject definition) {
    if (!TYPES.contains(word(definition, "triggerType"))) {
      throw Failure.BAD_REQUEST.because("triggerType must be Pre or Post.");
    }
    if (!OPERATIONS.contains(word(definition, "triggerOperation"))) {
      throw Failure.BAD_REQUEST.because(
          "triggerOperation must be All, Create, Replace, Update, Upsert or Delete.");
    }
  }

  private static String word(JsonObject definition, String property) {
    return definition.requiredString(property).toLowerCase(Locale.ROOT);
  }

  /** The trigger that a request names, which must fit where it is named and the operation. */
  static Trigger named(
      Engine engine, Container container, String name, String type, ItemOperation operation) {
    if (name.contains(",")
        && engine.scripts().find(container, ScriptKind.TRIGGER, name).isEmpty()) {
      throw Failure.BAD_REQUEST.because("A request can name only one %s-trigger.", type);
    }
    StoredScript script =
        engine
            .scripts()
            .find(container, ScriptKind.TRIGGER, name)
            .orElseThrow(
                () -> Failure.BAD_REQUEST.because("The trigger '%s' does not exist.", name));
    if (!word(script.definition(), "triggerType").equals(type)) {
      throw Failure.BAD_REQUEST.because("The trigger '%s' is not a %s-trigger.", name, type);
    }
    if (!covers(word(script.definition(), "triggerOperation"), operationType(operation))) {
      throw Failure.BAD_REQUEST.because(
          "The trigger '%s' is for %s, and cannot run on a %s.",
          name, script.definition().get("triggerOperation"), operationType(operation));
    }
    return new Trigger(script);
  }

  private static boolean covers(String wanted, String operationType) {
    return wanted.equals("all")
        || switch (operationType) {
          case "Upsert" -> !wanted.equals("delete");
          case "Replace", "Patch" -> wanted.equals("replace") || wanted.equals("update");
          default -> wanted.equalsIgnoreCase(operationType);
        };
  }

  /** What {@code getOperationType()} gives a script, which is how the operations are named. */
  static String operationType(ItemOperation operation) {
    return operation.getClass().getSimpleName();
  }
}
