package io.orrery.engine.indexing;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.ItemChange;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.LogPosition;
import io.orrery.engine.format.Stamp;
import io.orrery.engine.format.StoredItem;
import io.orrery.model.HeapShares;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FreshItemsTest {
  private final FreshItems fresh = new FreshItems();

  @AfterEach
  void giveBackItsRoom() {
    fresh.close();
  }

  @Test
  void eachVersionIsHandedOverOnce() {
    ItemChange change = create(1, new byte[10]);
    fresh.offer(List.of(change));

    assertThat(fresh.takeAll()).isEqualTo(Map.of(change.after().position(), change.after()));
    assertThat(fresh.takeAll()).isEmpty();
  }

  @Test
  void itStopsHoldingAtItsShareOfTheHeapUntilItIsEmptied() {
    StoredItem large = create(0, new byte[1 << 20]).after();
    long fitting = HeapShares.UNINDEXED_BYTES / large.size() + 1;
    for (int lsn = 1; lsn <= fitting + 5; lsn++) {
      // One array serves them all: only its length and its position at the time count.
      large.placeAt(new LogPosition(0, lsn, 0));
      fresh.offer(List.of(changeTo(large)));
    }

    assertThat(fresh.takeAll()).hasSizeBetween(1, (int) fitting);
    fresh.offer(List.of(changeTo(large)));
    assertThat(fresh.takeAll()).hasSize(1);
  }

  @Test
  void aClosedOneHoldsNothing() {
    fresh.close();
    fresh.offer(List.of(create(1, new byte[10])));

    assertThat(fresh.takeAll()).isEmpty();
  }

  private static ItemChange create(long lsn, byte[] json) {
    StoredItem item = StoredItem.of(lsn, new Stamp(0, 0), 0, json, new byte[1]);
    item.placeAt(new LogPosition(0, lsn, 0));
    return changeTo(item);
  }

  private static ItemChange changeTo(StoredItem item) {
    return new ItemChange(LogEntry.Kind.CREATE, ItemAddress.wrap(new byte[1]), null, item);
  }
}
