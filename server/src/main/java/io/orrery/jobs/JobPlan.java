package io.orrery.jobs;

import io.orrery.client.jobs.JobReport.Kind;
import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.StoreKeys;
import io.orrery.jobs.follow.JobFault;
import io.orrery.jobs.follow.Ledger;
import java.util.List;
import java.util.Optional;

/**
 * What is fixed when a job is made.
 *
 * @param keyPaths the levels of the destination's key
 */
record JobPlan(
    int number,
    String name,
    Kind kind,
    Side source,
    Side destination,
    List<String> keyPaths,
    boolean unthrottled,
    long startedMillis) {

  /** A container, which may have been deleted since. One made again under its name is another. */
  record Side(String name, String rid, int serial) {
    static Side of(Container container) {
      return new Side(container.toString(), container.rid(), container.serial());
    }

    Optional<Container> find(Catalog catalog) {
      return catalog.containerByRid(rid);
    }

    Container require(Catalog catalog) {
      return find(catalog)
          .orElseThrow(() -> new JobFault("The container %s was deleted. Cancel the job.", name));
    }
  }

  Ledger ledger() {
    return new Ledger(destination.serial(), number);
  }

  byte[] storeKey() {
    return StoreKeys.AccountTable.JOBS.key(number);
  }
}
