package io.orrery.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The paths of one unique key. A path may go through arrays, as {@code /crew/[]/name} does, and an
 * item then has a row of values for each element.
 */
public record UniquePaths(List<Legs> paths) {
  private static final int MAX_PATHS = 16;
  private static final int MAX_ROWS = 1000;
  private static final String ELEMENT = "[]";

  /** A path, cut at each array: every leg but the first starts at an element. */
  record Legs(List<PropertyPath> legs) {
    /** The array at whose elements the last leg starts; no legs if it starts at the item. */
    Legs array() {
      return new Legs(legs.subList(0, legs.size() - 1));
    }

    /** The value here, given an element of each array. */
    JsonValue valueIn(Map<Legs, JsonValue> elements) {
      return legs.get(legs.size() - 1).valueIn(requireNonNull(elements.get(array())));
    }

    @Override
    public String toString() {
      return legs.stream().map(PropertyPath::toString).collect(Collectors.joining("/" + ELEMENT));
    }
  }

  static UniquePaths parse(List<String> paths) {
    if (paths.isEmpty() || paths.size() > MAX_PATHS) {
      throw Failure.BAD_REQUEST.because("A unique key needs from 1 to %d paths.", MAX_PATHS);
    }
    return new UniquePaths(paths.stream().map(UniquePaths::legsOf).toList());
  }

  private static Legs legsOf(String text) {
    List<PropertyPath.Segment> segments = PropertyPath.segments(text);
    if (segments.get(0).isSymbol(ELEMENT)
        || segments.stream().anyMatch(step -> step.isSymbol("*") || step.isSymbol("?"))) {
      throw Failure.BAD_REQUEST.because("The unique key path '%s' has a wildcard.", text);
    }
    if (SystemProperties.NAMES.contains(segments.get(0).name())) {
      throw Failure.BAD_REQUEST.because("The unique key path '%s' is a system property.", text);
    }
    if (segments.size() > Limits.ITEM_DEPTH + 1) {
      throw Failure.BAD_REQUEST.because("A unique key path is deeper than an item can be.");
    }
    List<PropertyPath> legs = new ArrayList<>();
    PropertyPath leg = PropertyPath.of();
    for (PropertyPath.Segment step : segments) {
      if (step.isSymbol(ELEMENT)) {
        legs.add(leg);
        leg = PropertyPath.of();
      } else {
        leg = leg.child(step.name());
      }
    }
    legs.add(leg);
    return new Legs(List.copyOf(legs));
  }

  /**
   * An item's values, one row for each way to choose an element of each array. Paths through the
   * same array read the same element. An empty or missing array gives undefined.
   */
  public List<List<JsonValue>> rowsIn(JsonObject item) {
    Map<Legs, JsonValue> elements = new HashMap<>();
    elements.put(new Legs(List.of()), item);
    List<List<JsonValue>> rows = new ArrayList<>();
    addRows(arrays(), elements, rows);
    return rows;
  }

  /** The properties that the key depends on: each path as far as its first array. */
  public List<PropertyPath> properties() {
    return paths.stream().map(path -> path.legs().get(0)).distinct().toList();
  }

  /** Each array on the way to some path, outer ones first. */
  private List<Legs> arrays() {
    Set<Legs> arrays = new LinkedHashSet<>();
    for (Legs path : paths) {
      for (int length = 1; length < path.legs().size(); length++) {
        arrays.add(new Legs(path.legs().subList(0, length)));
      }
    }
    return List.copyOf(arrays);
  }

  private void addRows(List<Legs> open, Map<Legs, JsonValue> chosen, List<List<JsonValue>> rows) {
    if (open.isEmpty()) {
      if (rows.size() == MAX_ROWS) {
        throw Failure.BAD_REQUEST.because(
            "An item can have at most %d values for the unique key %s.", MAX_ROWS, this);
      }
      rows.add(paths.stream().map(path -> path.valueIn(chosen)).toList());
      return;
    }
    Legs next = open.get(0);
    List<JsonValue> elements =
        next.valueIn(chosen) instanceof JsonArray array && array.size() > 0
            ? array.elements()
            : List.of(JsonUndefined.UNDEFINED);
    for (JsonValue element : elements) {
      chosen.put(next, element);
      addRows(open.subList(1, open.size()), chosen, rows);
    }
  }

  @Override
  public String toString() {
    return paths.toString();
  }
}
