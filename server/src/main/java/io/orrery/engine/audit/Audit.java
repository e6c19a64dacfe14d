package io.orrery.engine.audit;

import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Ownership;
import io.orrery.engine.catalog.Provisioning;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.ItemReader;
import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.GroupCommitter;
import io.orrery.store.Store;
import java.time.Clock;
import java.util.HexFormat;
import java.util.List;

/**
 * What reading a whole store has shown.
 *
 * @param problems the first few of {@code problemCount}
 */
public record Audit(
    int databases, int containers, long items, long problemCount, List<String> problems) {

  /** Reads every entry of a store that nothing is writing to, in constant memory. */
  public static Audit of(Store store) {
    try (var committer = new GroupCommitter(store)) {
      var catalog =
          new Catalog(store, committer, Provisioning.DEFAULT, Clock.systemUTC(), Ownership.SOLE);
      var reader = new ItemReader(store, Clock.systemUTC());
      var problems = new Problems();
      long items = 0;
      for (Container container : catalog.containers()) {
        try (ContainerView view = reader.view(container)) {
          items += new ContainerAudit(view, problems).run();
        } catch (RuntimeException unreadable) {
          problems.add("%s cannot be read to its end: %s", container, unreadable.getMessage());
        }
      }
      catalog.vacantSpans().forEach(span -> checkVacant(store, span, problems));
      return new Audit(
          catalog.databases().size(),
          catalog.containers().size(),
          items,
          problems.count(),
          problems.first());
    }
  }

  private static void checkVacant(Store store, Batch.KeySpan span, Problems problems) {
    try (Cursor stray = store.scan(span.from(), span.to())) {
      if (stray.next()) {
        problems.add("The key %s belongs to no container.", HexFormat.of().formatHex(stray.key()));
      }
    }
  }
}
