package io.orrery.partition.report;

import io.orrery.model.JsonArray;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests that a container has had since its log was last read.
 *
 * @param id names the log in further requests
 * @param millis the server's time
 * @param dropped how many more there were, for which the log had no room
 */
public record RequestLog(String id, long millis, List<Entry> entries, long dropped) {
  /**
   * What one request did on one physical partition.
   *
   * @param key null if the work went beyond one logical partition
   * @param ru as it counts against the budget
   */
  public record Entry(
      long millis,
      String activity,
      String operation,
      int status,
      int range,
      @Nullable JsonArray key,
      double ru,
      int requestBytes,
      int responseBytes) {}
}
