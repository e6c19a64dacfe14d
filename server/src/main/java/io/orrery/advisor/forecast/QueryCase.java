package io.orrery.advisor.forecast;

import io.orrery.model.Limits;
import io.orrery.partition.RequestUnits;
import io.orrery.sql.BoundQuery;
import io.orrery.workload.traffic.QueryTemplate;
import java.util.List;
import java.util.Map;

/**
 * A query with one set of values, standing for a share of an operation's requests.
 *
 * @param anchor the subject that gave the values
 * @param members the subjects whose requests it stands for, each with its share of all
 * @param matches what it loads in production, by the items of the sample that stand for that
 */
record QueryCase(
    BoundQuery query,
    int probes,
    boolean loadsItems,
    int anchor,
    Map<Integer, Double> members,
    List<Match> matches) {
  /** An item of the sample, standing for {@code times} items that each give this much. */
  record Match(int subject, double times, int bytes, double rows, double returnedBytes) {
    Match times(double factor) {
      return new Match(subject, times * factor, bytes, rows, returnedBytes);
    }
  }

  double share() {
    return members.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  /** The charge on one physical partition, over all its pages, for this much work there. */
  double charge(double loadedBytes, double rows, double returnedBytes) {
    double wanted = (double) query.offset() + (double) query.limit();
    // Rows come in order, so the query stops when it has enough; groups need every item first.
    double kept = rows > wanted ? wanted / rows : 1;
    double loaded = loadsItems ? loadedBytes * (query.isGrouped() ? 1 : kept) : 0;
    double fullPages =
        Math.max(
            rows * kept / QueryTemplate.PAGE_ROWS, returnedBytes * kept / Limits.RESPONSE_BYTES);
    double laterPages = Math.max(0, Math.ceil(fullPages - 1e-6) - 1);
    boolean callsFunction = !query.udfNames().isEmpty();
    return RequestUnits.query(probes, (long) loaded, (long) (returnedBytes * kept), callsFunction)
        + laterPages * RequestUnits.query(probes, 0, 0, callsFunction);
  }
}
