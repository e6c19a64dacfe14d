package io.orrery.jobs.follow;

import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import io.orrery.partition.PartitionKey;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Running counts of a job's placements, written in the same batch as each. Stored as 8 bytes for
 * each count, in this order.
 *
 * @param lacking for each level of the destination's key, the items that have no value there
 */
public record Tally(long copied, long leftOut, List<Long> lacking) {
  public static final Tally ZERO = new Tally(0, 0, Collections.nCopies(Limits.KEY_LEVELS, 0L));

  public static Tally decode(byte @Nullable [] value) {
    if (value == null) {
      return ZERO;
    }
    ByteBuffer in = ByteBuffer.wrap(value);
    return new Tally(in.getLong(), in.getLong(), List.of(in.getLong(), in.getLong(), in.getLong()));
  }

  public byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate((2 + Limits.KEY_LEVELS) * Long.BYTES);
    out.putLong(copied).putLong(leftOut);
    lacking.forEach(out::putLong);
    return out.array();
  }

  Tally plusLeftOut(int items) {
    return new Tally(copied, leftOut + items, lacking);
  }

  Tally plusCopied(int items, PartitionKey key, Predicate<JsonValue> isLacking) {
    List<Long> counts = new ArrayList<>(lacking);
    for (int level = 0; level < key.size(); level++) {
      if (isLacking.test(key.levels().get(level))) {
        counts.set(level, counts.get(level) + items);
      }
    }
    return new Tally(copied + items, leftOut, counts);
  }
}
