package io.orrery.engine.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.ExpiryKey;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.Size;
import io.orrery.engine.format.StoreKeys;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.format.UniqueKey;
import io.orrery.engine.items.ContainerView;
import io.orrery.model.JsonObject;
import io.orrery.model.UniquePaths;
import io.orrery.partition.KeyRange;
import io.orrery.partition.LogicalKey;
import io.orrery.store.Cursor;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Audits one container. Each item must have its entry in every table that lists items, and no table
 * may have more entries than those.
 */
final class ContainerAudit {
  private final ContainerView view;
  private final Container container;
  private final int serial;
  private final Problems problems;
  private final Map<Table, Long> expected = new EnumMap<>(Table.class);
  private long highestNumber;

  ContainerAudit(ContainerView view, Problems problems) {
    this.view = view;
    this.container = view.container();
    this.serial = container.serial();
    this.problems = problems;
  }

  /** Returns the number of items. */
  long run() {
    List<KeyRange> ranges = view.layout().ranges().ranges();
    highestNumber =
        ranges.stream().mapToLong(range -> view.counters(range).highestNumber()).max().orElse(0);
    List.of(Table.ITEMS, Table.ORDER, Table.SIZES, Table.UNIQUE, Table.EXPIRY, Table.VERSIONS)
        .forEach(table -> expected.put(table, 0L));
    ranges.forEach(this::checkRange);
    checkLog();
    // Counting also reads, and so checksums, the tables of which nothing is expected.
    for (Table table : Table.values()) {
      long found = count(table);
      if (found != expected.getOrDefault(table, found)) {
        problem("the table %s has %d entries, not %d", table, found, expected.get(table));
      }
    }
    return expected.getOrDefault(Table.ITEMS, 0L);
  }

  private void checkRange(KeyRange range) {
    Size total = Size.ZERO;
    Size logical = Size.ZERO;
    ItemAddress previous = null;
    try (Cursor items = view.scanByHash(Table.ITEMS, range.interval())) {
      while (items.next()) {
        ItemAddress address = ItemAddress.wrap(StoreKeys.suffixOf(items.key()));
        if (previous != null
            && !Arrays.equals(previous.partitionAddress(), address.partitionAddress())) {
          checkSize(previous, logical);
          logical = Size.ZERO;
        }
        StoredItem item = StoredItem.wrap(items.value());
        checkItem(address, item);
        var size = new Size(item.size(), 1);
        logical = logical.plus(size);
        total = total.plus(size);
        previous = address;
      }
    }
    if (previous != null) {
      checkSize(previous, logical);
    }
    if (!total.equals(view.counters(range).size())) {
      problem("range %d holds %s, but counts %s", range.id(), total, view.counters(range).size());
    }
  }

  private void checkSize(ItemAddress member, Size size) {
    byte[] key = Table.SIZES.key(serial, member.partitionAddress());
    expect(Table.SIZES, key, size.encode(), member);
  }

  private void checkItem(ItemAddress address, StoredItem item) {
    expected.merge(Table.ITEMS, 1L, Long::sum);
    JsonObject json = item.parse();
    LogicalKey key = container.key().locate(container.key().keyOf(json));
    if (!ItemAddress.of(key, json.requiredString("id")).equals(address)) {
      problem("the item at %s has another key or id", address);
    }
    if (item.number() > highestNumber) {
      problem("the item %s has a number that would be given again", address);
    }
    expect(Table.ORDER, Table.ORDER.key(serial, item.number()), address.bytes(), address);
    if (ExpiryKey.isListed(item)) {
      expect(Table.EXPIRY, ExpiryKey.of(serial, item), address.bytes(), address);
    }
    List<UniquePaths> uniqueKeys = container.definition().uniqueKeys().keys();
    for (int place = 0; place < uniqueKeys.size(); place++) {
      UniqueKey.storeKeys(serial, address.partitionAddress(), place, uniqueKeys.get(place), json)
          .forEach(claim -> expect(Table.UNIQUE, claim, address.id().getBytes(UTF_8), address));
    }
    byte[] logKey = item.position().keyIn(Table.LOG, serial);
    byte[] entry = view.snapshot().get(logKey);
    if (entry == null || !LogEntry.decode(logKey, entry).address().equals(address)) {
      problem("the item %s is missing from the change log", address);
    }
  }

  private void expect(Table table, byte[] key, byte[] value, ItemAddress item) {
    expected.merge(table, 1L, Long::sum);
    if (!Arrays.equals(view.snapshot().get(key), value)) {
      problem("the table %s disagrees with the item %s", table, item);
    }
  }

  private void checkLog() {
    try (Cursor log = view.snapshot().scan(Table.LOG.start(serial), Table.LOG.end(serial))) {
      while (log.next()) {
        LogEntry entry = LogEntry.decode(log.key(), log.value());
        KeyRange owner = view.layout().ranges().rangeOf(entry.address().hash());
        if (entry.position().lsn() > view.counters(owner).lsn()) {
          problem("a change to %s has an LSN that would be given again", entry.address());
        }
        if (!entry.kind().removesItem() && !isNewest(entry)) {
          expected.merge(Table.VERSIONS, 1L, Long::sum);
          if (view.version(entry).isEmpty()) {
            problem("a version of %s is missing from the change log", entry.address());
          }
        }
      }
    }
  }

  private boolean isNewest(LogEntry entry) {
    return view.stored(entry.address())
        .filter(item -> item.position().equals(entry.position()))
        .isPresent();
  }

  private long count(Table table) {
    long count = 0;
    try (Cursor entries = view.snapshot().scan(table.start(serial), table.end(serial))) {
      while (entries.next()) {
        count++;
      }
    }
    return count;
  }

  private void problem(String template, @Nullable Object... facts) {
    problems.add("%s: %s.", container, String.format(Locale.ROOT, template, facts));
  }
}
