package io.orrery.benchmarks.harness;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Two loads' figures, taken in turns so that drift in the machine favours neither. They are those
 * of the round with the median ratio.
 */
public record Alternation(Figure first, Figure second) {
  public static final Duration SPELL = Duration.ofSeconds(1);

  /** Keeps up a load for one {@link #SPELL}. */
  public interface Load {
    Figure spell() throws IOException;
  }

  /** A third as many rounds come first, to warm up. */
  public static Alternation of(long rounds, Load first, Load second) throws IOException {
    for (int round = 0; round < rounds / 3; round++) {
      round(first, second);
    }
    List<Alternation> all = new ArrayList<>();
    // An odd number, so that the median leans neither way.
    for (int round = 0; round < (rounds | 1); round++) {
      all.add(round % 2 == 0 ? round(first, second) : round(second, first).swapped());
    }
    all.sort(Comparator.comparingDouble(each -> each.first.value() / each.second.value()));
    return all.get(all.size() / 2);
  }

  private static Alternation round(Load first, Load second) throws IOException {
    return new Alternation(first.spell(), second.spell());
  }

  private Alternation swapped() {
    return new Alternation(second, first);
  }
}
