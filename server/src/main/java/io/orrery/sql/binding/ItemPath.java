package io.orrery.sql.binding;

import io.orrery.model.IndexedPaths;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A path into an item whose steps are property names, or "any element" of an array. */
public record ItemPath(List<Step> steps) {
  public static final ItemPath ROOT = new ItemPath(List.of());

  /** One step. Its name is null if it leads to every element of an array. */
  public record Step(@Nullable String name) {
    public static final Step ELEMENT = new Step(null);
  }

  public ItemPath {
    steps = List.copyOf(steps);
  }

  public static ItemPath of(PropertyPath path) {
    return new ItemPath(path.names().stream().map(Step::new).toList());
  }

  public ItemPath property(String name) {
    return then(new Step(name));
  }

  public ItemPath element() {
    return then(Step.ELEMENT);
  }

  private ItemPath then(Step step) {
    List<Step> longer = new ArrayList<>(steps);
    longer.add(step);
    return new ItemPath(longer);
  }

  public boolean isRoot() {
    return steps.isEmpty();
  }

  /** Whether an item has at most one value here. */
  public boolean isSingle() {
    return !steps.contains(Step.ELEMENT);
  }

  /** The steps before the first array. */
  public PropertyPath leadingProperties() {
    return new PropertyPath(steps.stream().map(Step::name).takeWhile(Objects::nonNull).toList());
  }

  /** What a policy says about this place. */
  public IndexedPaths in(IndexedPaths root) {
    IndexedPaths place = root;
    for (Step step : steps) {
      place = step.name() == null ? place.element() : place.property(step.name());
    }
    return place;
  }

  /** Whether any value that the item has here passes the test. */
  public boolean anyMatch(JsonValue item, Predicate<JsonValue> test) {
    return anyMatch(item, 0, test);
  }

  private boolean anyMatch(JsonValue value, int depth, Predicate<JsonValue> test) {
    if (depth == steps.size() || !value.isDefined()) {
      return value.isDefined() && test.test(value);
    }
    String name = steps.get(depth).name();
    if (name != null) {
      return anyMatch(value.get(name), depth + 1, test);
    }
    return value instanceof JsonArray array
        && array.elements().stream().anyMatch(element -> anyMatch(element, depth + 1, test));
  }

  /** The path as an indexing policy writes it, such as {@code /tags/[]/name}. */
  @Override
  public String toString() {
    return steps.stream()
        .map(step -> step.name() == null ? "/[]" : PropertyPath.of(step.name()).toString())
        .collect(Collectors.joining());
  }
}
