package io.orrery.model.search;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import java.util.List;
import java.util.Optional;

/** Reads a setting that has a fixed list of values, in any letter case. */
final class Choices {
  private Choices() {}

  static <T> Optional<T> read(JsonObject json, String property, List<T> choices) {
    return json.string(property).map(given -> find(given, property, choices));
  }

  private static <T> T find(String given, String property, List<T> choices) {
    return choices.stream()
        .filter(choice -> choice.toString().equalsIgnoreCase(given))
        .findAny()
        .orElseThrow(
            () ->
                Failure.BAD_REQUEST.because(
                    "%s must be one of %s, not '%.100s'.", property, choices, given));
  }
}
