package io.orrery.workload.recording;

import io.orrery.model.JsonObject;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadReader;
import java.util.List;

/**
 * A recording at one moment.
 *
 * @param operations how many were seen
 * @param mix a workload file whose rates add up to 100
 * @param definition the container's, when it was last used
 * @param items some of those that were written
 */
public record Recorded(
    long operations, JsonObject mix, JsonObject definition, List<JsonObject> items) {
  public Workload workload() {
    return WorkloadReader.fromJson(mix, "the recording");
  }
}
