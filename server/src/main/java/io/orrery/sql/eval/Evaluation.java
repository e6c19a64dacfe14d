package io.orrery.sql.eval;

import static java.util.Objects.requireNonNull;

import io.orrery.model.JsonValue;
import java.util.List;
import java.util.function.Predicate;

/** One run of a query, a row at a time, on one thread. */
public final class Evaluation {
  private final Stage stage;
  private final Frame frame;
  private final Row row;

  Evaluation(Program program, Frame frame) {
    this.stage = program.stage();
    this.frame = frame;
    this.row = new Row(program, frame);
  }

  /**
   * Passes on each of an item's rows that the WHERE clause keeps, always in the same order.
   *
   * @param sink returns whether it wants another row; it must not keep the row
   * @return false if the sink stopped it
   */
  public boolean forEachRow(JsonValue item, Predicate<Row> sink) {
    frame.moveTo(item);
    return stage.rows().forEach(frame, unused -> sink.test(row));
  }

  /** An empty group of a grouped query. Without GROUP BY, it has no keys. */
  public Group newGroup(List<JsonValue> keys) {
    return requireNonNull(stage.grouping()).newGroup(keys);
  }

  /** A finished group's result, which is undefined if the group is to be left out. */
  public JsonValue resultOf(Group group) {
    frame.environment.refill();
    return stage.resultOf(group, frame);
  }
}
