package io.orrery.diagnose.survey;

import io.orrery.diagnose.logs.KeyText;
import io.orrery.diagnose.traffic.LargeKey;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Follows the sizes of the largest keys. */
final class KeyGrowth {
  private static final int KEPT = 10_000;
  private static final double DAY_SECONDS = 86_400;

  private final Map<String, Span> spans = new HashMap<>();

  private record Size(long second, long bytes) {}

  /** A key's first and last sizes. Of two at one time, as from two regions, the larger counts. */
  private record Span(Size first, Size last) {
    private static final Comparator<Size> LARGER = Comparator.comparingLong(Size::bytes);
    private static final Comparator<Size> LATER = Comparator.comparingLong(Size::second);

    Span join(Span other) {
      return new Span(
          Collections.max(List.of(first, other.first), LATER.reversed().thenComparing(LARGER)),
          Collections.max(List.of(last, other.last), LATER.thenComparing(LARGER)));
    }

    LargeKey of(String key) {
      double days = (last.second() - first.second()) / DAY_SECONDS;
      Double growth = days == 0 ? null : (last.bytes() - first.bytes()) / days;
      return new LargeKey(KeyText.parse(key), last.bytes(), last.second(), growth);
    }
  }

  void add(String key, long second, long bytes) {
    var size = new Size(second, bytes);
    spans.merge(key, new Span(size, size), Span::join);
    if (spans.size() > 2 * KEPT) {
      largestFirst().skip(KEPT).map(Map.Entry::getKey).toList().forEach(spans::remove);
    }
  }

  List<LargeKey> largest() {
    return largestFirst().map(entry -> entry.getValue().of(entry.getKey())).toList();
  }

  private Stream<Map.Entry<String, Span>> largestFirst() {
    return spans.entrySet().stream()
        .sorted(
            Comparator.comparingLong(
                    (Map.Entry<String, Span> entry) -> -entry.getValue().last().bytes())
                .thenComparing(Map.Entry::getKey));
  }
}
