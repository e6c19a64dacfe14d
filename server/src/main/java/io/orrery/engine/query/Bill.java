package io.orrery.engine.query;

import io.orrery.engine.catalog.Layout;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.metering.Target;
import io.orrery.partition.RequestUnits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts one page's work on each physical partition, and charges it. */
final class Bill {
  private final QueryRequest request;
  private final Layout layout;
  private final Reach reach;
  private final Map<Partition, Tally> tallies = new LinkedHashMap<>();
  private final Tally first;

  /** The work on one partition. */
  static final class Tally {
    private long loadedItems;
    private long loadedBytes;
    private long returnedRows;
    private long returnedBytes;
    private double pointReads;

    void loaded(StoredItem item) {
      loadedItems++;
      loadedBytes += item.size();
      pointReads += RequestUnits.read(item.size());
    }

    void returned(byte[] row) {
      returnedRows++;
      returnedBytes += row.length;
    }

    private void add(Tally other) {
      loadedItems += other.loadedItems;
      loadedBytes += other.loadedBytes;
      returnedRows += other.returnedRows;
      returnedBytes += other.returnedBytes;
    }

    private boolean isEmpty() {
      return loadedItems == 0 && returnedRows == 0;
    }
  }

  Bill(QueryRequest request, Layout layout, Reach reach) {
    this.request = request;
    this.layout = layout;
    this.reach = reach;
    reach.partitions().forEach(partition -> tallies.put(partition, new Tally()));
    first = tallies.values().iterator().next();
  }

  void admit(Meter meter) {
    reach.partitions().forEach(partition -> meter.admit(target(partition)));
  }

  Tally at(ItemAddress address) {
    return tallies.size() == 1 ? first : tallies.getOrDefault(layout.at(address.hash()), first);
  }

  /** Takes on the work of a query that this one ran. */
  void add(Bill other) {
    other.tallies.forEach(
        (partition, tally) -> tallies.computeIfAbsent(partition, unused -> new Tally()).add(tally));
  }

  /** Where results that come from many items are counted. */
  Tally anywhere() {
    return first;
  }

  /**
   * The first page pays for a visit to every partition, and each later one for a single visit, so
   * the total is what an SDK that asked each range itself would pay.
   */
  List<Page.Visit> charge(Meter meter, int probes) {
    boolean visitsAll = request.continuation() == null && !request.isFeed();
    boolean callsFunction = !request.query().udfNames().isEmpty();
    boolean idle = tallies.values().stream().allMatch(Tally::isEmpty);
    List<Page.Visit> visits = new ArrayList<>();
    for (Map.Entry<Partition, Tally> entry : tallies.entrySet()) {
      Tally tally = entry.getValue();
      if (tally.isEmpty() && !visitsAll && !(idle && tally == first)) {
        continue;
      }
      double ru =
          request.isFeed()
              ? RequestUnits.feedPage(tally.pointReads)
              : RequestUnits.query(probes, tally.loadedBytes, tally.returnedBytes, callsFunction);
      if (!request.isFeed() && !visitsAll && !visits.isEmpty()) {
        ru -= RequestUnits.query(probes, 0, 0, callsFunction);
      }
      double charge = meter.chargeRead(target(entry.getKey()), ru);
      visits.add(
          new Page.Visit(
              entry.getKey().id(),
              charge,
              tally.loadedItems,
              tally.loadedBytes,
              tally.returnedRows,
              tally.returnedBytes));
    }
    return visits;
  }

  private Target target(Partition partition) {
    return new Target(request.container(), partition, reach.key());
  }
}
