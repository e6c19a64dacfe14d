package io.orrery.advisor.report;

import io.orrery.model.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request for advice on a container. Every component may be left out.
 *
 * @param workload a workload as an object, or the text of a workload file. If it has no operations,
 *     the recorded ones are used
 * @param recorded false to leave the recording out
 * @param rate operations a second in all
 * @param search false to judge only the present key and the given candidates
 * @param price of 100 RU/s for an hour
 */
public record AdviceRequest(
    @Nullable JsonValue workload,
    @Nullable Boolean recorded,
    @Nullable Double rate,
    @Nullable List<String> candidates,
    @Nullable Boolean search,
    @Nullable Double price) {
  public static final AdviceRequest DEFAULT = new AdviceRequest(null, null, null, null, null, null);
}
