package io.orrery.sql.eval;

import io.orrery.model.Failure;
import io.orrery.model.JsonValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Holds one stage's groups and results in memory, up to a limit. */
final class ResultBuffer {
  private static final long MAX_BYTES = 64L << 20;
  private static final int ENTRY_BYTES = 48;

  private final Stage stage;
  private final Frame frame;
  private final Map<List<JsonValue>, Group> groups = new LinkedHashMap<>();
  private final List<Entry> entries = new ArrayList<>();
  private final Set<JsonValue> seen = new HashSet<>();
  private long bytes;

  private record Entry(JsonValue result, List<JsonValue> sortKeys) {}

  ResultBuffer(Stage stage, Frame frame) {
    this.stage = stage;
    this.frame = frame;
    Grouping grouping = stage.grouping();
    if (grouping != null && grouping.keys().length == 0) {
      groups.put(List.of(), grouping.newGroup(List.of()));
    }
  }

  /** Adds the rows of the frame's current item. */
  void addRows() {
    Grouping grouping = stage.grouping();
    stage
        .rows()
        .forEach(
            frame,
            row -> {
              if (grouping == null) {
                add(stage.output().evaluate(row), stage.sortKeysOf(row));
              } else {
                grouping.add(row, groupOf(grouping));
              }
              return true;
            });
  }

  private Group groupOf(Grouping grouping) {
    return groups.computeIfAbsent(
        grouping.keysOf(frame),
        keys -> {
          keys.forEach(this::hold);
          return grouping.newGroup(keys);
        });
  }

  private void add(JsonValue result, List<JsonValue> sortKeys) {
    // Under ORDER BY, which of two equal results comes first is known only after sorting.
    boolean repeated = stage.distinct() && sortKeys.isEmpty() && !seen.add(result);
    if (result.isDefined() && !repeated) {
      hold(result);
      entries.add(new Entry(result, sortKeys));
    }
  }

  private void hold(JsonValue value) {
    bytes += ENTRY_BYTES + frame.environment.weigh(value);
    if (bytes > MAX_BYTES) {
      throw Failure.BAD_REQUEST.because(
          "The query must hold more than %d MB of rows in memory. Filter them, or select less.",
          MAX_BYTES >> 20);
    }
  }

  void closeGroups(Runnable beforeEach) {
    for (Group group : groups.values()) {
      beforeEach.run();
      add(stage.resultOf(group, frame), List.of());
    }
  }

  void sort(Comparator<List<JsonValue>> order) {
    entries.sort(Comparator.comparing(Entry::sortKeys, order));
  }

  List<JsonValue> results() {
    Stream<JsonValue> results = entries.stream().map(Entry::result);
    return (stage.distinct() ? results.distinct() : results).toList();
  }
}
