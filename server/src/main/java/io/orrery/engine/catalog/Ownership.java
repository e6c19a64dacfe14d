package io.orrery.engine.catalog;

import io.orrery.engine.format.StoreKeys;
import io.orrery.store.Draft;
import io.orrery.store.Snapshot;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What this server may write, where several share a store. A fence is an expectation added to a
 * draft: if another server has taken over by the time of the commit, the commit stores nothing. Any
 * method may refuse with {@code Failure.OWNER_CHANGED}, after which the work can be done again.
 *
 * <p>The defaults are those of a server that has its store to itself.
 */
public interface Ownership {
  Ownership SOLE = new Ownership() {};

  /** Takes a partition, which may mean waiting for it. Call it before reading what is to change. */
  default void fence(Draft draft, Container container, Partition partition) {}

  /** Fences out every server that holds a partition, as the draft retires it. */
  default void release(Draft draft, Container container, Partition partition) {}

  /** Has a deleted container's data removed, with the draft or some time after it. */
  default void discardData(Draft draft, int serial) {
    draft.deleteSpan(StoreKeys.containerStart(serial), StoreKeys.containerEnd(serial));
  }

  /** Called when a write finds that its partition was split or merged after its fence was set. */
  default void checkFenceCoversSuccessors() {}

  /** Whether this is the one server that changes the catalog, runs jobs and trims history. */
  default boolean leads() {
    return true;
  }

  /** Fences a write that only the leader may make. */
  default void fenceAsLeader(Draft draft) {}

  /** Fences a change to the catalog, and makes the other servers see it. */
  default void fenceCatalogChange(Draft draft) {}

  /** Refuses a snapshot in which another server has changed the container's ranges. */
  default void checkCurrent(Container container, Layout layout, Snapshot snapshot) {}

  /** The host and port of the server that a partition's requests go to, unless it is this one. */
  default Optional<String> servedElsewhere(Container container, Partition partition) {
    return Optional.empty();
  }

  /** A creation number that no other server gives, unless there are none to think of. */
  default OptionalLong nextNumber(Container container) {
    return OptionalLong.empty();
  }
}
