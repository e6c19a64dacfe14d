package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.Failure;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Regular expressions and LIKE, which pay for every character that they look at. */
public final class Patterns {
  private Patterns() {}

  public static JsonValue like(
      JsonValue value, JsonValue pattern, String escape, Environment environment) {
    if (!(value instanceof JsonString text) || !(pattern instanceof JsonString like)) {
      return UNDEFINED;
    }
    Optional<Pattern> regex =
        environment.pattern(
            new LikeKey(like.value(), escape),
            () -> Pattern.compile(LikePattern.parse(like.value(), escape).regex(), Pattern.DOTALL));
    return match(regex, text.value(), Matcher::matches, environment);
  }

  static JsonValue regexMatch(Arguments args) {
    var key = new RegexKey(args.string(1), args.string(2, ""));
    Optional<Pattern> regex = args.environment().pattern(key, key::compile);
    return match(regex, args.string(0), Matcher::find, args.environment());
  }

  private static JsonValue match(
      Optional<Pattern> regex, String text, Predicate<Matcher> test, Environment environment) {
    if (regex.isEmpty()) {
      return UNDEFINED;
    }
    try {
      return JsonBoolean.of(test.test(regex.get().matcher(new MeteredText(text, environment))));
    } catch (StackOverflowError e) {
      // The JDK's matcher recurses for each repetition of a group, and has no limit of its own.
      throw Failure.BAD_REQUEST.because(
          "A pattern repeats a group too many times. Use a character class, such as [ab]*.");
    }
  }

  private record LikeKey(String pattern, String escape) {}

  private record RegexKey(String pattern, String flags) {
    Pattern compile() {
      int bits = 0;
      for (int i = 0; i < flags.length(); i++) {
        bits |=
            switch (flags.charAt(i)) {
              case 'i' -> Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
              case 'm' -> Pattern.MULTILINE;
              case 's' -> Pattern.DOTALL;
              case 'x' -> Pattern.COMMENTS;
              default -> throw new PatternSyntaxException("Unknown flag", flags, i);
            };
      }
      return Pattern.compile(pattern, bits);
    }
  }

  private record MeteredText(String text, Environment environment) implements CharSequence {
    @Override
    public char charAt(int index) {
      environment.spend(1);
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
