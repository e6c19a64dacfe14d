package io.orrery.sql.analysis;

import io.orrery.model.JsonOrder;
import io.orrery.model.JsonString;
import io.orrery.model.JsonType;
import io.orrery.model.JsonValue;
import io.orrery.model.search.TextField;
import io.orrery.sql.binding.ItemPath;
import io.orrery.sql.text.Words;
import java.util.List;
import java.util.Set;

/**
 * A test of an item that an index can answer. A term on a path with {@code []} in it holds if it
 * holds for any element. {@link #matches} defines the answer that an index must give.
 */
public sealed interface ItemFilter {

  boolean matches(JsonValue item);

  /** The filters that this one combines. */
  default List<ItemFilter> operands() {
    return List.of();
  }

  /** The filters that must all hold: the operands of an AND, or else this one. */
  default List<ItemFilter> conjuncts() {
    return this instanceof And ? operands() : List.of(this);
  }

  /** How many index look-ups it takes: one for each value, range, prefix or test of presence. */
  default int probes() {
    return operands().stream().mapToInt(ItemFilter::probes).sum();
  }

  /** A filter on the values at one path. */
  sealed interface Term extends ItemFilter {
    ItemPath path();

    /** Whether one value at the path passes. */
    boolean accepts(JsonValue value);

    @Override
    default boolean matches(JsonValue item) {
      return path().anyMatch(item, this::accepts);
    }

    @Override
    default int probes() {
      return 1;
    }
  }

  record Everything() implements ItemFilter {
    @Override
    public boolean matches(JsonValue item) {
      return true;
    }
  }

  record Nothing() implements ItemFilter {
    @Override
    public boolean matches(JsonValue item) {
      return false;
    }
  }

  /** Equality, IN and array membership. The values are strings, numbers, booleans or null. */
  record AnyOf(ItemPath path, Set<JsonValue> values) implements Term {
    @Override
    public boolean accepts(JsonValue value) {
      return values.contains(value);
    }

    @Override
    public int probes() {
      return values.size();
    }
  }

  /** The numbers, or the strings in UTF-16 order, between two bounds. An undefined one is open. */
  record Range(
      ItemPath path,
      JsonType type,
      JsonValue low,
      boolean includesLow,
      JsonValue high,
      boolean includesHigh)
      implements Term {
    @Override
    public boolean accepts(JsonValue value) {
      return value.type() == type
          && (!low.isDefined() || JsonOrder.compare(value, low) >= (includesLow ? 0 : 1))
          && (!high.isDefined() || JsonOrder.compare(high, value) >= (includesHigh ? 0 : 1));
    }
  }

  record Prefix(ItemPath path, String prefix) implements Term {
    @Override
    public boolean accepts(JsonValue value) {
      return value instanceof JsonString text && text.value().startsWith(prefix);
    }
  }

  /** Any value at all, even an empty array or object. */
  record Defined(ItemPath path) implements Term {
    @Override
    public boolean accepts(JsonValue value) {
      return true;
    }
  }

  /** A text that has all of these words, in any order. */
  record HasWords(TextField field, List<String> words) implements Term {
    @Override
    public ItemPath path() {
      return ItemPath.of(field.path());
    }

    @Override
    public boolean accepts(JsonValue value) {
      return value instanceof JsonString text
          && Words.of(text.value(), field.language()).containsAll(words);
    }
  }

  /** The items that another filter does not match. */
  record Not(ItemFilter operand) implements ItemFilter {
    @Override
    public boolean matches(JsonValue item) {
      return !operand.matches(item);
    }

    @Override
    public List<ItemFilter> operands() {
      return List.of(operand);
    }
  }

  record And(List<ItemFilter> operands) implements ItemFilter {
    @Override
    public boolean matches(JsonValue item) {
      for (ItemFilter operand : operands) {
        if (!operand.matches(item)) {
          return false;
        }
      }
      return true;
    }
  }

  record Or(List<ItemFilter> operands) implements ItemFilter {
    @Override
    public boolean matches(JsonValue item) {
      for (ItemFilter operand : operands) {
        if (operand.matches(item)) {
          return true;
        }
      }
      return false;
    }
  }
}
