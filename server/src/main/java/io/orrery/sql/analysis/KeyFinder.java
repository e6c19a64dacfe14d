package io.orrery.sql.analysis;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonValue;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.binding.ItemPath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out which keys a filter allows, as alternatives that each fix some of the key's levels. */
final class KeyFinder {
  private static final int MAX_COMBINATIONS = 50_000;
  private static final List<Map<Integer, JsonValue>> ANY_KEY = List.of(Map.of());

  private final KeyDefinition definition;
  private final List<ItemPath> levels;

  KeyFinder(KeyDefinition definition) {
    this.definition = definition;
    this.levels = definition.paths().stream().map(ItemPath::of).toList();
  }

  KeyScope scopeOf(ItemFilter filter) {
    List<Map<Integer, JsonValue>> alternatives = alternatives(filter);
    Set<PartitionKey> prefixes = new LinkedHashSet<>();
    for (Map<Integer, JsonValue> fixed : alternatives) {
      List<JsonValue> values = new ArrayList<>();
      while (fixed.containsKey(values.size())) {
        values.add(fixed.get(values.size()));
      }
      prefixes.add(new PartitionKey(values));
    }
    List<PartitionKey> keys = prefixes.stream().filter(key -> !isInside(key, prefixes)).toList();
    return new KeyScope(definition, keys, reason(keys, alternatives));
  }

  private static boolean isInside(PartitionKey key, Set<PartitionKey> prefixes) {
    return IntStream.range(0, key.size()).anyMatch(length -> prefixes.contains(key.prefix(length)));
  }

  private List<Map<Integer, JsonValue>> alternatives(ItemFilter filter) {
    if (filter instanceof ItemFilter.AnyOf anyOf) {
      return fix(anyOf.path(), anyOf.values());
    }
    if (filter instanceof ItemFilter.Not not
        && not.operand() instanceof ItemFilter.Defined defined) {
      return fix(defined.path(), List.of(UNDEFINED));
    }
    if (filter instanceof ItemFilter.Or || filter instanceof ItemFilter.Nothing) {
      Set<Map<Integer, JsonValue>> union = new LinkedHashSet<>();
      for (ItemFilter operand : filter.operands()) {
        union.addAll(alternatives(operand));
      }
      return List.copyOf(union);
    }
    List<Map<Integer, JsonValue>> result = ANY_KEY;
    if (filter instanceof ItemFilter.And) {
      for (ItemFilter operand : filter.operands()) {
        result = both(result, alternatives(operand));
      }
    }
    return result;
  }

  private List<Map<Integer, JsonValue>> fix(ItemPath path, Collection<JsonValue> values) {
    int level = levels.indexOf(path);
    if (level < 0) {
      return ANY_KEY;
    }
    return values.stream()
        .map(value -> Map.of(level, value.isPrimitive() ? value : UNDEFINED))
        .toList();
  }

  private static List<Map<Integer, JsonValue>> both(
      List<Map<Integer, JsonValue>> left, List<Map<Integer, JsonValue>> right) {
    if (left.equals(ANY_KEY) || right.equals(ANY_KEY)) {
      return left.equals(ANY_KEY) ? right : left;
    }
    if ((long) left.size() * right.size() > MAX_COMBINATIONS) {
      // Either side alone allows all that both do; the one that fixes the first level routes.
      return left.get(0).containsKey(0) ? left : right;
    }
    Set<Map<Integer, JsonValue>> combined = new LinkedHashSet<>();
    for (Map<Integer, JsonValue> first : left) {
      for (Map<Integer, JsonValue> second : right) {
        Map<Integer, JsonValue> merged = new HashMap<>(first);
        merged.putAll(second);
        if (merged.entrySet().containsAll(first.entrySet())) {
          combined.add(merged);
        }
      }
    }
    return List.copyOf(combined);
  }

  private String reason(List<PartitionKey> keys, List<Map<Integer, JsonValue>> alternatives) {
    if (keys.isEmpty()) {
      return "the filter can match no item";
    }
    int depth = keys.stream().mapToInt(PartitionKey::size).min().orElseThrow();
    if (depth > 0) {
      String fixed =
          levels.subList(0, depth).stream()
              .map(ItemPath::toString)
              .collect(Collectors.joining(" and "));
      return "the filter fixes "
          + fixed
          + (keys.size() == 1 ? " to one value" : " to " + keys.size() + " values")
          + (depth < levels.size() ? ", but not " + levels.get(depth) : "");
    }
    if (alternatives.stream().anyMatch(fixed -> fixed.containsKey(0))) {
      return "one side of an OR does not fix " + levels.get(0);
    }
    return alternatives.equals(ANY_KEY)
        ? "the filter does not fix " + levels.get(0) + " with = or IN"
        : "the filter fixes a later level of the key, but not the first, " + levels.get(0);
  }
}
