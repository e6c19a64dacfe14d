package io.orrery.advisor;

import io.orrery.partition.Price;
import io.orrery.workload.Workload;
import io.orrery.workload.sample.ItemSupply;
import io.orrery.workload.traffic.Keying;
import java.time.LocalDate;
import java.util.List;

/**
 * What the advisor is asked.
 *
 * @param recorded whether the workload's operations come from a recording
 * @param ownCandidates keys to judge whatever the advisor thinks of them
 * @param search whether to look for other keys too
 */
public record Question(
    ItemSupply items,
    Workload workload,
    boolean recorded,
    Origin origin,
    List<Keying> ownCandidates,
    boolean search,
    Price price,
    LocalDate today) {
  /** A search over some items, at list prices. */
  public static Question of(ItemSupply items, Workload workload, LocalDate today) {
    return new Question(
        items, workload, false, Origin.files(null), List.of(), true, Price.LIST, today);
  }
}
