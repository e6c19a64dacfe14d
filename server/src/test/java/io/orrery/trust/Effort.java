package io.orrery.trust;

/** How much testing to do. {@code -Dlong} gives the long forms, and {@code -Dseed} other dice. */
public final class Effort {
  public static final long SEED = Long.getLong("seed", 1);

  private Effort() {}

  /** A count, which a system property of its own name overrides. */
  public static int of(String name, int quick, int thorough) {
    return Integer.getInteger(name, System.getProperty("long") == null ? quick : thorough);
  }
}
