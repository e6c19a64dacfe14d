package io.orrery.partition;

import java.util.Optional;

/** The hashes from {@code min}, included, up to {@code max}, excluded. */
public record HashInterval(KeyHash min, KeyHash max) {
  public static final HashInterval ALL = new HashInterval(KeyHash.MIN, KeyHash.MAX);
  public static final HashInterval NONE = new HashInterval(KeyHash.MIN, KeyHash.MIN);

  /** The interval that holds this hash and no other. */
  public static HashInterval point(KeyHash hash) {
    return new HashInterval(hash, hash.followedBy(0));
  }

  /** The interval of all hierarchical keys that begin with the levels hashed here. */
  public static HashInterval prefix(KeyHash hash) {
    return new HashInterval(hash, hash.followedBy(0xFF));
  }

  public boolean contains(KeyHash hash) {
    return !hash.isBefore(min) && hash.isBefore(max);
  }

  public boolean encloses(HashInterval other) {
    return !other.min.isBefore(min) && !max.isBefore(other.max);
  }

  public boolean overlaps(HashInterval other) {
    return intersection(other).isPresent();
  }

  public Optional<HashInterval> intersection(HashInterval other) {
    KeyHash from = min.isBefore(other.min) ? other.min : min;
    KeyHash to = max.isBefore(other.max) ? max : other.max;
    return from.isBefore(to) ? Optional.of(new HashInterval(from, to)) : Optional.empty();
  }
}
