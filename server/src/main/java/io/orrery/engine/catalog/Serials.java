package io.orrery.engine.catalog;

import static io.orrery.engine.format.StoreKeys.AccountTable.NEXT_SERIAL;

import com.google.common.primitives.Ints;
import io.orrery.engine.format.StoreKeys;
import io.orrery.store.Batch;
import io.orrery.store.Draft;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The numbers of databases and containers, from one counter in the store. None is used twice. */
final class Serials {
  /** Serials start at random, so that a client that outlives a throwaway server sees new rids. */
  private static final int FIRST_SERIAL_BOUND = 1 << 22;

  private Serials() {}

  static int take(Draft draft) {
    byte[] key = NEXT_SERIAL.key(0);
    byte[] stored = draft.get(key);
    int serial =
        stored == null
            ? ThreadLocalRandom.current().nextInt(1, FIRST_SERIAL_BOUND)
            : ByteBuffer.wrap(stored).getInt();
    draft.put(key, Ints.toByteArray(serial + 1));
    return serial;
  }

  /** The keys around those of the live containers, where deleted ones used to be. */
  static List<Batch.KeySpan> vacantSpans(List<Container> live) {
    List<Batch.KeySpan> spans = new ArrayList<>();
    int next = 0;
    for (int serial : live.stream().map(Container::serial).sorted().toList()) {
      if (serial > next) {
        spans.add(
            new Batch.KeySpan(StoreKeys.containerStart(next), StoreKeys.containerStart(serial)));
      }
      next = serial + 1;
    }
    spans.add(
        new Batch.KeySpan(
            StoreKeys.containerStart(next), StoreKeys.containerStart(Integer.MAX_VALUE)));
    return spans;
  }
}
