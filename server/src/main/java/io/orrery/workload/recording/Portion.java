package io.orrery.workload.recording;

import io.orrery.model.JsonObject;
import java.util.List;
import java.util.Map;

/**
 * What one node of a cluster has recorded of a container, on its way to the leader's recording.
 *
 * @param key the container's key definition
 */
public record Portion(
    String container,
    JsonObject key,
    JsonObject definition,
    long seen,
    Map<Recording.Kind, Double> counts,
    double batchedItems,
    boolean hasBatches,
    List<String> changedPaths,
    List<Queries> queries,
    List<JsonObject> items) {

  /**
   * The queries of one shape.
   *
   * @param varied the places of the literals that varied
   */
  public record Queries(JsonObject first, int keyLevels, List<Integer> varied, double count) {}
}
