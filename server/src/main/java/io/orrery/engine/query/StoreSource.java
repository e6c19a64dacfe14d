package io.orrery.engine.query;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.PartitionAddress;
import io.orrery.engine.format.StoreKeys;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.partition.HashInterval;
import io.orrery.store.Cursor;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Finds candidates by scanning the store. */
final class StoreSource implements ItemSource {
  private final ContainerView view;
  private final Reach reach;

  StoreSource(ContainerView view, Reach reach) {
    this.view = view;
    this.reach = reach;
  }

  @Override
  public Candidates inCreationOrder(long firstNumber) {
    if (reach.intervals().isEmpty()) {
      return () -> null;
    }
    Cursor order = view.scanByCreation(firstNumber - 1);
    return new Candidates() {
      @Override
      public @Nullable Candidate next() {
        return order.next()
            ? Candidate.of(StoreKeys.numberOf(order.key()), ItemAddress.wrap(order.value()), null)
            : null;
      }

      @Override
      public void close() {
        order.close();
      }
    };
  }

  /** The items as the store keeps them, which is the quickest way to read them all. */
  Candidates inAddressOrder(byte[] firstAddress) {
    return new ByAddress(firstAddress);
  }

  private final class ByAddress implements Candidates {
    private final Iterator<HashInterval> intervals = reach.intervals().iterator();
    private final byte[] firstAddress;
    private @Nullable Cursor items;

    ByAddress(byte[] firstAddress) {
      this.firstAddress = firstAddress;
    }

    @Override
    public @Nullable Candidate next() {
      while (items == null || !items.next()) {
        close();
        if (!intervals.hasNext()) {
          return null;
        }
        items = open(intervals.next());
      }
      StoredItem item = StoredItem.wrap(items.value());
      return Candidate.of(item.number(), ItemAddress.wrap(StoreKeys.suffixOf(items.key())), item);
    }

    private Cursor open(HashInterval interval) {
      int serial = view.container().serial();
      byte[] start = PartitionAddress.bound(interval.min());
      byte[] from = Arrays.compareUnsigned(start, firstAddress) > 0 ? start : firstAddress;
      byte[] to = PartitionAddress.bound(interval.max());
      return view.snapshot().scan(Table.ITEMS.key(serial, from), Table.ITEMS.key(serial, to));
    }

    @Override
    public void close() {
      if (items != null) {
        items.close();
        items = null;
      }
    }
  }
}
