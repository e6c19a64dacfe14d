package io.orrery.engine.catalog;

import io.orrery.model.Failure;

/**
 * How much larger than life a container is, fixed when it is created.
 *
 * @param storage how many times each stored byte counts towards limits and reported sizes
 * @param load how many times each request counts against budgets
 */
public record Scale(int storage, int load) {
  public static final Scale NONE = new Scale(1, 1);

  private static final int MAX = 10_000_000;

  public Scale {
    if (storage < 1 || storage > MAX || load < 1 || load > MAX) {
      throw Failure.BAD_REQUEST.because("A storage or load scale must be from 1 to %d.", MAX);
    }
  }

  public long bytes(long realBytes) {
    return realBytes * storage;
  }
}
