package io.orrery.workload.traffic;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.workload.PathSize;
import io.orrery.workload.Workload;
import io.orrery.workload.sample.Column;
import io.orrery.workload.sample.Edits;
import io.orrery.workload.sample.Sample;
import io.orrery.workload.sample.ScalarPaths;
import io.orrery.workload.sample.Timeline;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The paths at which new items all take the latest value, as with the day of an event. */
public final class Present {
  /** Dates that span more than this, in no order, are of births or history, not of writing. */
  private static final Duration LONGEST_SPAN = Duration.ofDays(15 * 365);

  private final Map<PropertyPath, JsonValue> latest = new LinkedHashMap<>();

  Present(Sample sample, Workload workload) {
    List<Column> columns = ScalarPaths.of(sample).stream().map(sample::column).toList();
    boolean inTimeOrder =
        columns.stream().anyMatch(column -> column.timeline().filter(Timeline::rises).isPresent());
    for (Column column : columns) {
      boolean seems =
          column.timeline().map(Present::tellsTheTime).orElse(inTimeOrder && column.comesInRuns());
      if (workload.sizeOf(column.path()).map(PathSize::current).orElse(seems)) {
        JsonValue last = column.values().get(column.values().size() - 1);
        latest.put(column.path(), column.timeline().map(Timeline::latest).orElse(last));
      }
    }
  }

  private static boolean tellsTheTime(Timeline timeline) {
    boolean recent = timeline.rises() || timeline.span().compareTo(LONGEST_SPAN) < 0;
    return recent && !timeline.step().isZero();
  }

  public Set<PropertyPath> paths() {
    return latest.keySet();
  }

  /** The item as it would be if it were written now. */
  JsonObject update(JsonObject item) {
    JsonObject result = item;
    for (Map.Entry<PropertyPath, JsonValue> entry : latest.entrySet()) {
      if (entry.getKey().valueIn(item).isDefined()) {
        result = Edits.with(result, entry.getKey(), entry.getValue());
      }
    }
    return result;
  }
}
