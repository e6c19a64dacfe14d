package io.orrery.diagnose.traffic;

import java.util.function.IntPredicate;

/**
 * A partition's seconds, sorted into the calm ones and a few spells of hot ones. Each phase has its
 * own mix of keys, since the key that is busiest all day need not be the one that throttles at two.
 */
public final class Phases {
  public static final int CALM = 0;

  /** A second is hot from this share of its budget. */
  private static final double PRESSED = 0.9;

  private static final int MAX_SPELLS = 12;
  private static final int MIN_SPELL_SECONDS = 5;

  private final byte[] phaseOfIndex;
  private final int count;

  public Phases(Timeline timeline, double budget) {
    IntPredicate hot =
        index -> timeline.throttled(index) > 0 || timeline.ru(index) >= PRESSED * budget;
    long hotSeconds = timeline.indexes().filter(hot).count();
    int spells =
        (int) Math.min(MAX_SPELLS, (hotSeconds + MIN_SPELL_SECONDS - 1) / MIN_SPELL_SECONDS);
    phaseOfIndex = new byte[timeline.size()];
    count = 1 + spells;
    long seen = 0;
    for (int index = 0; index < phaseOfIndex.length; index++) {
      if (hot.test(index)) {
        phaseOfIndex[index] = (byte) (1 + seen++ * spells / hotSeconds);
      }
    }
  }

  public int count() {
    return count;
  }

  /** The phase of the second at an index of the timeline. */
  public int of(int index) {
    return phaseOfIndex[index];
  }

  public boolean isHot(int index) {
    return phaseOfIndex[index] != CALM;
  }

  public boolean anyHot() {
    return count > 1;
  }
}
