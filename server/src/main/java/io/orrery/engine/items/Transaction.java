package io.orrery.engine.items;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.SecondaryIndex;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.ItemChange;
import io.orrery.engine.format.LogEntry.Kind;
import io.orrery.engine.format.PartitionAddress;
import io.orrery.engine.format.Size;
import io.orrery.engine.format.Stamp;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.metering.Target;
import io.orrery.model.Failure;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonObject;
import io.orrery.model.Limits;
import io.orrery.partition.IndexTerms;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.RequestUnits;
import io.orrery.store.Draft;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes within one logical partition, which no other writer touches meanwhile. It sees
 * its own writes, and they commit together. An operation that throws has changed nothing.
 */
public final class Transaction {
  private final Container container;
  private final LogicalKey key;
  private final Target target;
  private final Meter meter;
  private final Draft draft;
  private final Clock clock;
  private final byte[] partitionAddress;
  private final List<ItemChange> changes = new ArrayList<>();
  private final Map<String, Optional<StoredItem>> known = new HashMap<>();
  private @Nullable Size size;
  private boolean rolledBack;
  private boolean maintainsIndex;
  private long nowSeconds = -1;

  Transaction(Container container, LogicalKey key, Meter meter, Draft draft, Clock clock) {
    this.container = container;
    this.key = key;
    this.target = Target.of(container, key);
    this.meter = meter;
    this.draft = draft;
    this.clock = clock;
    this.partitionAddress = PartitionAddress.encode(key);
  }

  public Container container() {
    return container;
  }

  public LogicalKey key() {
    return key;
  }

  public Clock clock() {
    return clock;
  }

  /** Drops every change, for a body that has an answer to give all the same. It must do no more. */
  public void rollBack() {
    rolledBack = true;
  }

  /** Lets it change a secondary index, which only the job that keeps the index may do. */
  public void maintainIndex() {
    maintainsIndex = true;
  }

  /** For records of the caller's own that must commit with the items, or not at all. */
  public Draft draft() {
    return draft;
  }

  /** Charges work beyond that of the operations below, and returns what that came to. */
  public double charge(double ru) {
    return meter.charge(target, ru);
  }

  /** The live item with this id, free of charge. */
  public Optional<StoredItem> find(String id) {
    return stored(id).filter(item -> !hasExpired(item));
  }

  public ItemResult read(String id) {
    StoredItem item = existing(id, null);
    return new ItemResult(item, false, charge(RequestUnits.read(item.size())));
  }

  public ItemResult create(JsonObject item) {
    String id = checkedId(item);
    checkAbsent(id);
    return insert(id, item, id);
  }

  /** Replaces the item with this id. As in Azure, the new version may carry another id. */
  public ItemResult replace(String id, JsonObject item, @Nullable String ifMatch) {
    String newId = checkedId(item);
    StoredItem before = existing(id, ifMatch);
    if (newId.equals(id)) {
      return overwrite(id, before, item);
    }
    checkAbsent(newId);
    ItemResult renamed = insert(newId, item, id);
    double charge = renamed.charge() + delete(id, null).charge();
    // The delete gave up the values that both versions have.
    claimsOf(item).take(draft, newId);
    return new ItemResult(renamed.item(), false, charge);
  }

  public ItemResult upsert(JsonObject item, @Nullable String ifMatch) {
    String id = checkedId(item);
    return find(id).isPresent() ? overwrite(id, existing(id, ifMatch), item) : insert(id, item, id);
  }

  public ItemResult delete(String id, @Nullable String ifMatch) {
    StoredItem before = existing(id, ifMatch);
    stage(Kind.DELETE, id, before, null);
    JsonObject old = before.parse();
    claimsOf(old).release(draft);
    int terms = IndexTerms.of(old, indexing());
    return new ItemResult(before, false, charge(RequestUnits.write(before.size(), terms)));
  }

  /** Removes the item with this id if it has expired, free of charge, and says whether it had. */
  public boolean purgeIfExpired(String id) {
    StoredItem expired = stored(id).filter(this::hasExpired).orElse(null);
    if (expired == null) {
      return false;
    }
    stage(Kind.EXPIRE, id, expired, null);
    claimsOf(expired.parse()).release(draft);
    return true;
  }

  /** What it has written so far. */
  public Uncommitted uncommitted() {
    Map<ItemAddress, Optional<StoredItem>> items = new HashMap<>();
    changes.forEach(change -> items.put(change.address(), Optional.ofNullable(change.after())));
    return new Uncommitted(items);
  }

  /** The live item with this id, which must exist and meet any If-Match condition. */
  public StoredItem existing(String id, @Nullable String ifMatch) {
    StoredItem item = find(id).orElseThrow(() -> ItemRules.notFound(id));
    if (ifMatch != null && !item.stamp().matches(ifMatch)) {
      throw Failure.PRECONDITION_FAILED.because(
          "The item '%s' has changed since you read it. Read it again and retry.", id);
    }
    return item;
  }

  private void checkAbsent(String id) {
    if (find(id).isPresent()) {
      throw Failure.CONFLICT.because(
          "An item with the id '%s' already exists under this partition key.", id);
    }
  }

  /** Adds an item, which may take over the unique key values that it had under a former id. */
  private ItemResult insert(String id, JsonObject item, String formerId) {
    purgeIfExpired(id);
    StoredItem after = ItemRules.toStored(container, item, container.nextNumber(), stamp());
    UniqueClaims claims = freeClaims(item, formerId);
    stage(Kind.CREATE, id, null, after);
    claims.take(draft, id);
    int terms = IndexTerms.of(item, indexing());
    return new ItemResult(after, true, charge(RequestUnits.write(after.size(), terms)));
  }

  private ItemResult overwrite(String id, StoredItem before, JsonObject item) {
    StoredItem after = ItemRules.toStored(container, item, before.number(), stamp());
    UniqueClaims claims = freeClaims(item, id);
    stage(Kind.REPLACE, id, before, after);
    JsonObject old = before.parse();
    claimsOf(old).release(draft);
    claims.take(draft, id);
    int terms = IndexTerms.changed(old, item, indexing());
    double ru = RequestUnits.replace(before.size(), after.size(), terms);
    return new ItemResult(after, false, charge(ru));
  }

  /** An item's unique key values, which no live item may hold but the one that it replaces. */
  private UniqueClaims freeClaims(JsonObject item, String replacedId) {
    UniqueClaims claims = claimsOf(item);
    claims.checkFree(draft, holder -> holder.equals(replacedId) || purgeIfExpired(holder));
    return claims;
  }

  private UniqueClaims claimsOf(JsonObject item) {
    return UniqueClaims.of(container, partitionAddress, item);
  }

  private void stage(
      Kind kind, String id, @Nullable StoredItem before, @Nullable StoredItem after) {
    SecondaryIndex index = container.definition().secondaryIndex();
    if (index != null && !maintainsIndex) {
      throw Failure.FORBIDDEN.because(
          "'%s' is a secondary index, and so is read-only. Write to its source, '%s'.",
          container.name(), index.source());
    }
    var change = new ItemChange(kind, ItemAddress.of(partitionAddress, id), before, after);
    Size grown = size().plus(new Size(change.growth(), kind.itemsAdded()));
    long counted = container.state().scale().bytes(grown.bytes());
    if (change.growth() > 0 && counted > Limits.LOGICAL_PARTITION_BYTES) {
      throw Failure.LOGICAL_PARTITION_FULL.because(
          "Partition key reached maximum size of 20 GB. The key %s can be read and shrunk, but"
              + " cannot grow. Copy the container to a key with more values or more levels.",
          key.value());
    }
    size = grown;
    changes.add(change);
    known.put(id, Optional.ofNullable(after));
  }

  private String checkedId(JsonObject item) {
    String id = ItemRules.idOf(item);
    PartitionKey own = container.key().keyOf(item);
    if (!own.equals(key.value())) {
      throw Failure.KEY_MISMATCH.because(
          "The request's partition key %s differs from the item's, %s. Send the item's. An item's"
              + " key cannot be changed: create a new item and delete the old one.",
          key.value(), own);
    }
    return id;
  }

  private Optional<StoredItem> stored(String id) {
    return known.computeIfAbsent(
        id,
        unused -> {
          byte[] itemKey = ItemAddress.of(partitionAddress, id).storeKey(container.serial());
          return Optional.ofNullable(draft.get(itemKey)).map(StoredItem::wrap);
        });
  }

  private boolean hasExpired(StoredItem item) {
    return container.definition().hasExpired(item, nowSeconds());
  }

  /** One moment for the whole transaction, so that no item expires between two looks at it. */
  private long nowSeconds() {
    if (nowSeconds < 0) {
      nowSeconds = clock.millis() / 1000;
    }
    return nowSeconds;
  }

  private Stamp stamp() {
    return Stamp.next(clock);
  }

  private IndexingPolicy indexing() {
    return container.definition().indexing();
  }

  private Size size() {
    if (size == null) {
      size = Size.decode(draft.get(sizeKey()));
    }
    return size;
  }

  private byte[] sizeKey() {
    return Table.SIZES.key(container.serial(), partitionAddress);
  }

  boolean isRolledBack() {
    return rolledBack;
  }

  Target target() {
    return target;
  }

  List<ItemChange> changes() {
    return changes;
  }

  /** An empty logical partition leaves nothing behind. */
  void writeSize() {
    if (size().items() == 0) {
      draft.delete(sizeKey());
    } else {
      draft.put(sizeKey(), size().encode());
    }
  }
}
