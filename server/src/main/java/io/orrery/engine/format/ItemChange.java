package io.orrery.engine.format;

import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.store.Draft;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A change that a transaction has checked, waiting for its place in the log. */
public record ItemChange(
    LogEntry.Kind kind,
    ItemAddress address,
    @Nullable StoredItem before,
    @Nullable StoredItem after) {

  public int growth() {
    return (after == null ? 0 : after.size()) - (before == null ? 0 : before.size());
  }

  public long number() {
    return Objects.requireNonNull(after != null ? after : before).number();
  }

  /** Adds the item, its creation number, its superseded version and its log entry to a draft. */
  public LogEntry write(Draft draft, int container, LogPosition position, long seconds) {
    listExpiry(draft, container);
    if (after == null) {
      draft.delete(address.storeKey(container));
      draft.delete(Table.ORDER.key(container, number()));
    } else {
      after.placeAt(position);
      draft.put(address.storeKey(container), after.bytes());
    }
    if (before == null) {
      draft.put(Table.ORDER.key(container, number()), address.bytes());
    } else {
      draft.put(before.position().keyIn(Table.VERSIONS, container), before.bytes());
    }
    LogPosition previous = before == null ? null : before.position();
    var entry = new LogEntry(position, kind, seconds, number(), growth(), previous, address);
    draft.put(position.keyIn(Table.LOG, container), entry.encode());
    return entry;
  }

  private void listExpiry(Draft draft, int container) {
    if (before != null && ExpiryKey.isListed(before)) {
      draft.delete(ExpiryKey.of(container, before));
    }
    if (after != null && ExpiryKey.isListed(after)) {
      draft.put(ExpiryKey.of(container, after), address.bytes());
    }
  }
}
