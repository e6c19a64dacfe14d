package io.orrery.model.protocol;

import java.util.Optional;

/**
 * Cosmos DB's consistency levels, in the order of their codes in Direct mode. Every read sees every
 * acknowledged write here, so a level changes only a read's charge and how an SDK behaves.
 */
public enum Consistency {
  STRONG("Strong"),
  BOUNDED_STALENESS("BoundedStaleness"),
  SESSION("Session"),
  EVENTUAL("Eventual"),
  CONSISTENT_PREFIX("ConsistentPrefix");

  private static final Consistency[] ALL = values();

  private final String wireName;

  Consistency(String wireName) {
    this.wireName = wireName;
  }

  /** The level with this name, in any letter case. */
  public static Optional<Consistency> named(String name) {
    for (Consistency level : ALL) {
      if (level.wireName.equalsIgnoreCase(name)) {
        return Optional.of(level);
      }
    }
    return Optional.empty();
  }

  /** Whether Azure would read two replicas, and so charge twice. */
  public boolean readsQuorum() {
    return this == STRONG || this == BOUNDED_STALENESS;
  }

  /** As the protocol and the command line spell it. */
  @Override
  public String toString() {
    return wireName;
  }
}
