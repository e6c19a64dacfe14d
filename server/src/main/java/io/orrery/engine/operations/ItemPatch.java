package io.orrery.engine.operations;

import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.partition.KeyDefinition;
import io.orrery.sql.ItemCondition;
import io.orrery.sql.function.QueryContext;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A partial update: a few steps, done in order and only if the item meets a condition. */
public final class ItemPatch {
  private static final int MAX_STEPS = 10;

  private final List<PatchStep> steps;
  private final @Nullable ItemCondition condition;

  private ItemPatch(List<PatchStep> steps, @Nullable ItemCondition condition) {
    this.steps = steps;
    this.condition = condition;
  }

  /** Reads {@code {"operations": [...], "condition": "..."}}, or the operations alone. */
  public static ItemPatch parse(JsonValue body) {
    JsonValue whole = body instanceof JsonArray ? JsonObject.of("operations", body) : body;
    if (!(whole instanceof JsonObject patch)) {
      throw Failure.BAD_REQUEST.because("A patch must be an object with a list of operations.");
    }
    List<JsonObject> operations = patch.objects("operations");
    if (operations.isEmpty() || operations.size() > MAX_STEPS) {
      throw Failure.BAD_REQUEST.because(
          "A patch needs from 1 to %d operations, and this one has %d.",
          MAX_STEPS, operations.size());
    }
    return new ItemPatch(
        operations.stream().map(PatchStep::parse).toList(),
        patch
            .string("condition")
            .filter(text -> !text.isBlank())
            .map(ItemCondition::parse)
            .orElse(null));
  }

  int size() {
    return steps.size();
  }

  JsonObject applyTo(JsonObject item, KeyDefinition key, InstantSource clock) {
    if (condition != null && !condition.matches(item, QueryContext.of(clock))) {
      throw Failure.PATCH_CONDITION_FAILED.because("The item does not meet the patch's condition.");
    }
    JsonObject patched = item;
    for (PatchStep step : steps) {
      patched = step.applyTo(patched);
    }
    if (!patched.get("id").equals(item.get("id"))) {
      throw Failure.BAD_REQUEST.because("A patch cannot change an item's id.");
    }
    if (!key.keyOf(patched).equals(key.keyOf(item))) {
      throw Failure.BAD_REQUEST.because(
          "A patch cannot change the partition key (%s). Create a new item and delete the old one.",
          key);
    }
    return patched;
  }
}
