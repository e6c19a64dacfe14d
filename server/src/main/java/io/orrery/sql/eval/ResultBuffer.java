package io.orrery.sql.eval;

import io.orrery.model.Failure;
import io.orrery.model.JsonValue;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds one stage's groups and results in memory, up to a limit. */
final class ResultBuffer {
  private static final long MAX_BYTES = 64L << 20;
  private static final int ENTRY_BYTES = 150;

  private final Stage stage;
  private final Frame frame;
  private final Map<List<JsonValue>, Group> groups = new LinkedHashMap<>();
  private final SortOrder order;

  /** By their results under DISTINCT, and otherwise by their numbers. */
  private final Map<Object, Entry> entries = new LinkedHashMap<>();

  private long bytes;

  private record Entry(JsonValue result, List<JsonValue> sortKeys) {}

  ResultBuffer(Stage stage, Frame frame, SortOrder order) {
    this.order = order;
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
                int before = groups.size();
                Group group = groupOf(grouping);
                grouping.add(row, group);
                if (groups.size() > before) {
                  // An extreme, such as a longest string, stays in memory with its group.
                  hold(group.save());
                }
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
    if (!result.isDefined()) {
      return;
    }
    Object identity = stage.distinct() ? result : entries.size();
    Entry earlier = entries.get(identity);
    if (earlier == null) {
      hold(result);
      sortKeys.forEach(key -> bytes += frame.environment.weigh(key));
    } else if (order.compare(sortKeys, earlier.sortKeys()) < 0) {
      // Of equal results the one that sorts first stays, and goes after the others that it ties
      // with.
      entries.remove(identity);
    } else {
      return;
    }
    entries.put(identity, new Entry(result, sortKeys));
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

  List<JsonValue> results() {
    return entries.values().stream()
        .sorted(Comparator.comparing(Entry::sortKeys, order))
        .map(Entry::result)
        .toList();
  }
}
