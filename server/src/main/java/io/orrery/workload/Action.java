package io.orrery.workload;

import io.orrery.model.PropertyPath;
import io.orrery.sql.SqlQuery;
import java.util.List;

/** What an operation does. */
public sealed interface Action {
  /** How many items one request adds to the container; negative if it removes them. */
  default int itemsAdded() {
    return 0;
  }

  default boolean writes() {
    return true;
  }

  /** Fetches an item by the paths that the caller knows. */
  record Read(List<PropertyPath> known) implements Action {
    @Override
    public boolean writes() {
      return false;
    }
  }

  /**
   * Runs a query.
   *
   * @param query its text, and the parameters that do not take their values from the data
   */
  record Query(SqlQuery query) implements Action {
    @Override
    public boolean writes() {
      return false;
    }
  }

  record Create() implements Action {
    @Override
    public int itemsAdded() {
      return 1;
    }
  }

  /** Replaces an item that the caller holds, with new values at these paths. */
  record Update(List<PropertyPath> changed) implements Action {}

  /** Removes an item by the paths that the caller knows. */
  record Delete(List<PropertyPath> known) implements Action {
    @Override
    public int itemsAdded() {
      return -1;
    }
  }

  /** Creates several items in one transaction. They have the same values at the shared paths. */
  record Batch(List<PropertyPath> shared, int size) implements Action {
    @Override
    public int itemsAdded() {
      return size;
    }
  }
}
