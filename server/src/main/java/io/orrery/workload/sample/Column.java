package io.orrery.workload.sample;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The values that the items of a sample have at one path. Only scalars count as values. */
public final class Column {
  private final PropertyPath path;
  private final List<JsonValue> values;
  private final Map<JsonValue, List<Integer>> holders = new LinkedHashMap<>();
  private final Optional<Timeline> timeline;

  Column(PropertyPath path, List<SampleItem> items) {
    this.path = path;
    List<JsonValue> found = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      JsonValue value = path.valueIn(items.get(index).json());
      if (value.isPrimitive()) {
        found.add(value);
        holders.computeIfAbsent(value, unused -> new ArrayList<>(1)).add(index);
      }
    }
    this.values = found;
    this.timeline = path.equals(PropertyPath.ID) ? Optional.empty() : Timeline.of(found);
  }

  public PropertyPath path() {
    return path;
  }

  /** Every value, repeats included, in the order of the items. */
  public List<JsonValue> values() {
    return values;
  }

  public Set<JsonValue> distinct() {
    return holders.keySet();
  }

  /** The positions in the sample of the items that have this value. */
  public List<Integer> holdersOf(JsonValue value) {
    return holders.getOrDefault(value, List.of());
  }

  public int count(JsonValue value) {
    return holdersOf(value).size();
  }

  public Frequencies frequencies() {
    return Frequencies.of(holders.values().stream().mapToLong(List::size).toArray());
  }

  /** The value of the most items; undefined if there are none. */
  public JsonValue commonest() {
    return distinct().stream().max(Comparator.comparingInt(this::count)).orElse(UNDEFINED);
  }

  /** The value that a user means by this one: in a workload file, 42 may stand for "42". */
  public JsonValue meantBy(JsonValue written) {
    var asText = new JsonString(written.toString());
    return count(written) == 0 && count(asText) > 0 ? asText : written;
  }

  /** Whether items with the same value stand side by side. */
  public boolean comesInRuns() {
    long changes =
        IntStream.range(1, values.size())
            .filter(i -> !values.get(i).equals(values.get(i - 1)))
            .count();
    return holders.size() > 1
        && values.size() >= 5 * holders.size()
        && changes < 1.2 * holders.size();
  }

  /** Present if the values are dates or times. */
  public Optional<Timeline> timeline() {
    return timeline;
  }
}
