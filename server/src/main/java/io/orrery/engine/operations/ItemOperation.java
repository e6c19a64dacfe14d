package io.orrery.engine.operations;

import io.orrery.engine.items.ItemResult;
import io.orrery.engine.items.Transaction;
import io.orrery.model.JsonObject;
import io.orrery.partition.RequestUnits;
import org.jspecify.annotations.Nullable;

/** One operation on one item. An {@code ifMatch} is the etag that the stored item must have. */
public sealed interface ItemOperation {

  /** Does the operation and charges it. If it throws, it has changed nothing. */
  ItemResult applyTo(Transaction transaction);

  /** An operation that carries a whole item. */
  sealed interface Put extends ItemOperation {
    JsonObject item();

    /** The same operation on an item that a trigger has changed. */
    Put with(JsonObject changed);
  }

  record Create(JsonObject item) implements Put {
    @Override
    public ItemResult applyTo(Transaction transaction) {
      return transaction.create(item);
    }

    @Override
    public Put with(JsonObject changed) {
      return new Create(changed);
    }
  }

  record Upsert(JsonObject item, @Nullable String ifMatch) implements Put {
    @Override
    public ItemResult applyTo(Transaction transaction) {
      return transaction.upsert(item, ifMatch);
    }

    @Override
    public Put with(JsonObject changed) {
      return new Upsert(changed, ifMatch);
    }
  }

  record Replace(String id, JsonObject item, @Nullable String ifMatch) implements Put {
    @Override
    public ItemResult applyTo(Transaction transaction) {
      return transaction.replace(id, item, ifMatch);
    }

    @Override
    public Put with(JsonObject changed) {
      return new Replace(id, changed, ifMatch);
    }
  }

  record Read(String id) implements ItemOperation {
    @Override
    public ItemResult applyTo(Transaction transaction) {
      return transaction.read(id);
    }
  }

  record Delete(String id, @Nullable String ifMatch) implements ItemOperation {
    @Override
    public ItemResult applyTo(Transaction transaction) {
      return transaction.delete(id, ifMatch);
    }
  }

  record Patch(String id, ItemPatch patch, @Nullable String ifMatch) implements ItemOperation {
    @Override
    public ItemResult applyTo(Transaction transaction) {
      JsonObject before = transaction.existing(id, ifMatch).parse();
      JsonObject after = patch.applyTo(before, transaction.container().key(), transaction.clock());
      ItemResult replaced = transaction.replace(id, after, null);
      double surcharge = transaction.charge(RequestUnits.patchSurcharge(patch.size()));
      return new ItemResult(replaced.item(), false, replaced.charge() + surcharge);
    }
  }
}
