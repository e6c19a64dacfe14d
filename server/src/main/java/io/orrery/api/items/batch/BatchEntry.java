package io.orrery.api.items.batch;

import io.orrery.engine.operations.ItemOperation;
import io.orrery.engine.operations.ItemPatch;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One operation of a batch as it was sent. It is checked only when its turn comes, so that a fault
 * in it is its own result and not the whole request's.
 *
 * @param key the partition key, as JSON text
 * @param body the item or the patch; undefined if there is none
 * @param minimal whether a write's result should leave the item out
 */
record BatchEntry(
    Type type,
    @Nullable String key,
    @Nullable String id,
    JsonValue body,
    @Nullable String ifMatch,
    @Nullable String ifNoneMatch,
    boolean minimal) {

  enum Type {
    CREATE,
    UPSERT,
    REPLACE,
    READ,
    DELETE,
    PATCH
  }

  ItemOperation operation() {
    return switch (type) {
      case CREATE -> new ItemOperation.Create(item());
      case UPSERT -> new ItemOperation.Upsert(item(), ifMatch);
      case REPLACE ->
          new ItemOperation.Replace(id != null ? id : item().requiredString("id"), item(), ifMatch);
      case READ -> new ItemOperation.Read(requiredId());
      case DELETE -> new ItemOperation.Delete(requiredId(), ifMatch);
      case PATCH -> new ItemOperation.Patch(requiredId(), ItemPatch.parse(body), ifMatch);
    };
  }

  Optional<PartitionKey> statedKey() {
    return Optional.ofNullable(key).map(PartitionKey::parse);
  }

  /** The key of the item that the operation carries. */
  PartitionKey keyOfItem(KeyDefinition definition) {
    if (operation() instanceof ItemOperation.Put put) {
      return definition.keyOf(put.item());
    }
    throw Failure.BAD_REQUEST.because("A %s operation needs a partitionKey.", type);
  }

  private JsonObject item() {
    if (body instanceof JsonObject item) {
      return item;
    }
    throw Failure.BAD_REQUEST.because("A %s operation needs an item as its resourceBody.", type);
  }

  private String requiredId() {
    if (id == null) {
      throw Failure.BAD_REQUEST.because("A %s operation needs an id.", type);
    }
    return id;
  }
}
