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
  private static final int MAX_CHARS = 32 * 1024;

  private Patterns() {}

  public static JsonValue like(
      JsonValue value, JsonValue pattern, String escape, Environment environment) {
    if (!(value instanceof JsonString text) || !(pattern instanceof JsonString like)) {
      return UNDEFINED;
    }
    Optional<MeteredPattern> regex = compiled(like, new Like(escape), environment);
    return match(regex, text.value(), Matcher::matches, environment);
  }

  static JsonValue regexMatch(Arguments args) {
    Optional<MeteredPattern> regex =
        compiled((JsonString) args.get(1), new Regex(args.string(2, "")), args.environment());
    return match(regex, args.string(0), Matcher::find, args.environment());
  }

  /** A compiled pattern, which is empty if it is not valid. */
  private static Optional<MeteredPattern> compiled(
      JsonString pattern, Dialect dialect, Environment environment) {
    if (pattern.value().length() > MAX_CHARS) {
      throw Failure.BAD_REQUEST.because("A pattern can have at most %d characters.", MAX_CHARS);
    }
    return environment.derive(
        pattern,
        dialect,
        unused -> {
          environment.spendSteps(pattern.value().length());
          try {
            return Optional.of(dialect.compile(pattern.value()));
          } catch (PatternSyntaxException invalid) {
            return Optional.empty();
          }
        });
  }

  private static JsonValue match(
      Optional<MeteredPattern> regex,
      String text,
      Predicate<Matcher> test,
      Environment environment) {
    if (regex.isEmpty()) {
      return UNDEFINED;
    }
    try {
      return JsonBoolean.of(test.test(regex.get().matcher(text, environment)));
    } catch (StackOverflowError e) {
      // The JDK's matcher recurses for each repetition of a group, and has no limit of its own.
      throw Failure.BAD_REQUEST.because(
          "A pattern repeats a group too many times. Use a character class, such as [ab]*.");
    }
  }

  private interface Dialect {
    MeteredPattern compile(String pattern);
  }

  private record Like(String escape) implements Dialect {
    @Override
    public MeteredPattern compile(String pattern) {
      return MeteredPattern.trusted(LikePattern.parse(pattern, escape).regex(), Pattern.DOTALL);
    }
  }

  private record Regex(String flags) implements Dialect {
    @Override
    public MeteredPattern compile(String pattern) {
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
      return MeteredPattern.of(pattern, bits);
    }
  }
}
