package io.orrery.engine.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Counts problems, and keeps the first few. */
final class Problems {
  private static final int KEPT = 50;

  private final List<String> first = new ArrayList<>();
  private long count;

  void add(String template, @Nullable Object... facts) {
    if (count++ < KEPT) {
      first.add(String.format(Locale.ROOT, template, facts));
    }
  }

  long count() {
    return count;
  }

  List<String> first() {
    return List.copyOf(first);
  }
}
