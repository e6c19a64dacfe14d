package io.orrery.sql.eval;

import static java.util.Objects.requireNonNull;

import io.orrery.model.JsonValue;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One compiled SELECT.
 *
 * @param inner the stage whose results this one reads in place of items
 */
record Stage(
    Rows rows,
    Evaluator output,
    Evaluator[] sortKeys,
    @Nullable Grouping grouping,
    boolean distinct,
    @Nullable Stage inner) {

  /** Runs this as a subquery of the frame's current row. */
  boolean forEachResult(Frame frame, Predicate<JsonValue> sink) {
    if (grouping == null && !distinct) {
      return rows.forEach(
          frame,
          row -> {
            JsonValue result = output.evaluate(row);
            return !result.isDefined() || sink.test(result);
          });
    }
    var buffer = new ResultBuffer(this, frame, SortOrder.NONE);
    buffer.addRows();
    buffer.closeGroups(() -> {});
    for (JsonValue result : buffer.results()) {
      if (!sink.test(result)) {
        return false;
      }
    }
    return true;
  }

  List<JsonValue> sortKeysOf(Frame row) {
    return List.of(Evaluator.evaluateAll(sortKeys, row));
  }

  JsonValue resultOf(Group group, Frame frame) {
    requireNonNull(grouping).expose(group, frame);
    return output.evaluate(frame);
  }
}
