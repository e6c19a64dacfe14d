package io.orrery.trust.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Changes sound inputs a word at a time, which leaves most of them sound enough to get far. */
final class Mutator {
  private static final Pattern WORD =
      Pattern.compile(
          "(?s)\"[^\"\\n]{0,40}\"|'[^'\\n]*'|\\[[^\\[\\]]{0,30}]|\\{[^{}]{0,40}}|-?\\d+\\b|\\w+|.");
  private static final List<String> AWKWARD =
      List.of(
          "",
          "0",
          "-1",
          "0.5",
          "1e308",
          "-1e308",
          "1e999",
          "2147483647",
          "2147483648",
          "9223372036854775807",
          "-9223372036854775808",
          "null",
          "true",
          "undefined",
          "NaN",
          "[]",
          "{}",
          "[null]",
          "[[]]",
          "\"\"",
          "\"\\ud800\"",
          "\"\\u0000\"",
          "\"/\"",
          "\"%s\"",
          "%",
          "%0A",
          "FF",
          "FFFF",
          "*",
          "&a",
          "!!binary",
          ".inf",
          "\0",
          "\377",
          "\"" + "x".repeat(3000) + "\"",
          "[".repeat(400));

  private final SplittableRandom random;
  private final List<List<String>> seeds;

  Mutator(List<String> seeds, SplittableRandom random) {
    this.random = random;
    this.seeds =
        seeds.stream()
            .map(seed -> WORD.matcher(seed).results().map(MatchResult::group).toList())
            .toList();
  }

  byte[] next() {
    List<String> words = new ArrayList<>(any(seeds));
    do {
      int at = random.nextInt(words.size());
      // Values are changed more often than the punctuation between them.
      for (int tries = 0; tries < 3 && words.get(at).matches("\\W"); tries++) {
        at = random.nextInt(words.size());
      }
      words.set(at, changed(words.get(at)));
    } while (random.nextInt(3) == 0);
    return String.join("", words).getBytes(ISO_8859_1);
  }

  private String changed(String word) {
    return switch (random.nextInt(8)) {
      case 0 -> word + word;
      case 1 -> String.valueOf((char) random.nextInt(256));
      case 2, 3 -> any(any(seeds));
      default -> any(AWKWARD);
    };
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
