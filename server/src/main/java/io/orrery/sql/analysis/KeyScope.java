package io.orrery.sql.analysis;

import io.orrery.model.IndexedPaths;
import io.orrery.model.JsonValue;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.syntax.Select;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The partition keys that a query's filter allows.
 *
 * @param keys whole keys and prefixes, none inside another. The empty prefix stands for every key.
 * @param reason why, as a clause such as "the filter fixes /shop to one value"
 */
public record KeyScope(KeyDefinition definition, List<PartitionKey> keys, String reason) {
  public static KeyScope of(
      Select select,
      Bindings bindings,
      Map<String, JsonValue> parameters,
      KeyDefinition definition) {
    var terms = new Terms(IndexedPaths.ALL, true);
    ItemFilter filter = new FilterFinder(bindings, parameters, terms).of(select).filter();
    return new KeyFinder(definition).scopeOf(filter);
  }

  public boolean isEverything() {
    return keys.size() == 1 && keys.get(0).size() == 0;
  }

  public boolean isNothing() {
    return keys.isEmpty();
  }

  /** Whether it is one logical partition. */
  public boolean isSingleKey() {
    return keys.size() == 1 && keys.get(0).size() == definition.levels();
  }

  /** The parts of the hash space that hold those keys, in order and without overlap. */
  public List<HashInterval> intervals() {
    if (isEverything()) {
      return List.of(HashInterval.ALL);
    }
    return keys.stream()
        .map(definition::intervalOf)
        .distinct()
        .sorted(Comparator.comparing(HashInterval::min))
        .toList();
  }
}
