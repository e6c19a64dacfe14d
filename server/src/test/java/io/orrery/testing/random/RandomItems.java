package io.orrery.testing.random;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Items of mixed types and shapes, keyed by {@code /k} or by {@code /k,/sub}. */
public final class RandomItems {
  /** The part of a container's definition that the queries on these items need. */
  public static final String INDEXING =
      """
      {"indexingPolicy": {
        "includedPaths": [{"path": "/*"}], "excludedPaths": [{"path": "/plain/?"}],
        "compositeIndexes": [
          [{"path": "/g", "order": "ascending"}, {"path": "/n", "order": "descending"}],
          [{"path": "/any", "order": "ascending"}, {"path": "/s", "order": "ascending"}]]}}
      """;

  /** UTF-8 and UTF-16 put the last two in different orders. */
  static final List<String> WORDS = List.of("", "a", "ab", "abc", "b", "Z", "é", "港", "～", "😀");

  private static final String LONG_START = "x".repeat(33_000);

  private final SplittableRandom random;

  public RandomItems(long seed) {
    random = new SplittableRandom(seed);
  }

  /** A version of an item. Its id and key follow from its number. */
  public String item(int number) {
    List<String> members = new ArrayList<>();
    members.add("'id': 'i%d', 'k': 'k%d', 'sub': %d".formatted(number, number % 11, number % 3));
    members.add("'g': 'g%d', 'plain': %d".formatted(random.nextInt(4), random.nextInt(5)));
    maybe(members, "n", number(random));
    maybe(members, "s", word(random));
    maybe(members, "any", any());
    maybe(members, "o", "{'x': %s}".formatted(scalar(random)));
    maybe(members, "tags", array(() -> word(random)));
    maybe(members, "parts", array(() -> "{'w': %s}".formatted(number(random))));
    if (random.nextInt(12) == 0) {
      members.add("'text': '%s%d'".formatted(LONG_START, random.nextInt(6)));
    } else {
      maybe(members, "text", word(random));
    }
    return ("{" + String.join(", ", members) + "}").replace('\'', '"');
  }

  private void maybe(List<String> members, String name, String value) {
    if (random.nextInt(6) > 0) {
      members.add("'%s': %s".formatted(name, value));
    }
  }

  private String any() {
    return switch (random.nextInt(8)) {
      case 0 -> array(() -> scalar(random));
      case 1 -> "{'y': %d}".formatted(random.nextInt(2));
      default -> scalar(random);
    };
  }

  private String array(Supplier<String> element) {
    return Stream.generate(element)
        .limit(random.nextInt(4))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  /** Quarters add up exactly, so a sum does not depend on the order of its parts. */
  static String number(SplittableRandom random) {
    return Double.toString(random.nextInt(-12, 24) / 4.0).replaceFirst("\\.0$", "");
  }

  static String word(SplittableRandom random) {
    return "'" + WORDS.get(random.nextInt(WORDS.size())) + "'";
  }

  static String scalar(SplittableRandom random) {
    return switch (random.nextInt(7)) {
      case 0 -> "null";
      case 1 -> Boolean.toString(random.nextBoolean());
      case 2, 3 -> word(random);
      default -> number(random);
    };
  }
}
