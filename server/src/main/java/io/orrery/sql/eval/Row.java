package io.orrery.sql.eval;

import static java.util.Objects.requireNonNull;

import io.orrery.model.Json;
import io.orrery.model.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The current row of an {@link Evaluation}. Each method computes its answer when it is called. */
public final class Row {
  private final Program program;
  private final Stage stage;
  private final Frame frame;

  Row(Program program, Frame frame) {
    this.program = program;
    this.stage = program.stage();
    this.frame = frame;
  }

  /** The result of a query that is not grouped, or undefined if the row is to be left out. */
  public JsonValue result() {
    return stage.output().evaluate(frame);
  }

  /**
   * The result as JSON, or null if the row is to be left out. Where the query returns the whole
   * item, its stored bytes are used as they are.
   */
  public byte @Nullable [] resultBytes(byte[] storedItem) {
    WholeItem wholeItem = program.wholeItem();
    if (wholeItem != null) {
      return wholeItem.around(storedItem, frame);
    }
    JsonValue result = result();
    return result.isDefined() ? Json.toBytes(result) : null;
  }

  /** The ORDER BY values, some of which may be undefined. */
  public List<JsonValue> sortKeys() {
    return stage.sortKeysOf(frame);
  }

  /** The GROUP BY values, some of which may be undefined. Equal lists are one group. */
  public List<JsonValue> groupKeys() {
    return requireNonNull(stage.grouping()).keysOf(frame);
  }

  public void addTo(Group group) {
    requireNonNull(stage.grouping()).add(frame, group);
  }
}
