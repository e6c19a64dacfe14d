package io.orrery.sql.eval;

import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import java.util.ArrayList;
import java.util.List;

/** Runs a whole query in memory, on one thread: add every item, then take the results, once. */
public final class Collector {
  private final Program program;
  private final Frame frame;
  private final long offset;
  private final long limit;

  /** From the stage that reads the items to the outermost. */
  private final List<ResultBuffer> buffers = new ArrayList<>();

  Collector(Program program, Frame frame, SortOrder order, long offset, long limit) {
    this.program = program;
    this.frame = frame;
    this.offset = offset;
    this.limit = limit;
    for (Stage stage = program.stage(); stage != null; stage = stage.inner()) {
      buffers.add(0, new ResultBuffer(stage, frame, order));
    }
  }

  public void add(JsonValue item) {
    if (program.readsItems()) {
      feed(buffers.get(0), item);
    }
  }

  private void feed(ResultBuffer buffer, JsonValue item) {
    frame.moveTo(item);
    buffer.addRows();
  }

  public List<JsonValue> results() {
    List<JsonValue> results = program.readsItems() ? List.of() : List.of(JsonUndefined.UNDEFINED);
    for (ResultBuffer buffer : buffers) {
      results.forEach(item -> feed(buffer, item));
      buffer.closeGroups(frame.environment::refill);

      results = buffer.results();
    }
    return results.stream().skip(offset).limit(limit).toList();
  }
}
