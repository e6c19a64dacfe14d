package io.orrery.advisor.forecast;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.workload.sample.Column;
import io.orrery.workload.traffic.Subject;
import io.orrery.workload.traffic.Traffic;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The subjects' values at one path, numbered once for all the keys that use the path. */
final class Level {
  /** The number of any value that stands for others which the sample does not show. */
  static final int UNSEEN = -1;

  private final int[] numbers;

  Level(PropertyPath path, Traffic traffic, Predicate<JsonValue> standsForMany) {
    Column column = traffic.sample().column(path);
    Set<JsonValue> hot = traffic.hotValues(path);
    boolean isId = path.equals(PropertyPath.ID);
    boolean current = traffic.present().paths().contains(path);
    Map<JsonValue, Integer> known = new HashMap<>();
    numbers = new int[traffic.subjects().size()];
    for (int index = 0; index < numbers.length; index++) {
      Subject subject = traffic.subjects().get(index);
      JsonValue value = path.valueIn(subject.json());
      boolean certain = !value.isPrimitive() || hot.contains(value) || (current && subject.isNew());
      boolean seen = certain || (!isId && column.count(value) > 1 && !standsForMany.test(value));
      numbers[index] =
          seen
              ? known.computeIfAbsent(
                  value.isPrimitive() ? value : UNDEFINED, unused -> known.size())
              : UNSEEN;
    }
  }

  int numberOf(int subject) {
    return numbers[subject];
  }
}
