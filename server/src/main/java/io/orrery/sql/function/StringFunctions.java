package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Functions on strings. Lengths and positions count UTF-16 code units. */
final class StringFunctions {
  private static final int MAX_REPLICATED_CHARS = 10_000;

  private StringFunctions() {}

  static void register(Builtins.Registrar functions) {
    functions.add("CONCAT", "string string+", args -> join(args, args.from(0), ""));
    functions.add("StringJoin", "array string", args -> join(args, args.array(0), args.string(1)));
    functions.add("StringSplit", "string string", StringFunctions::split);
    functions.add("LENGTH", "string", args -> JsonNumber.of(args.string(0).length()));
    text(functions, "LOWER", "string", args -> args.string(0).toLowerCase(Locale.ROOT));
    text(functions, "UPPER", "string", args -> args.string(0).toUpperCase(Locale.ROOT));
    text(
        functions,
        "REVERSE",
        "string",
        args -> new StringBuilder(args.string(0)).reverse().toString());
    text(functions, "LEFT", "string number", StringFunctions::left);
    text(functions, "RIGHT", "string number", StringFunctions::right);
    text(functions, "SUBSTRING", "string number number?", StringFunctions::substring);
    text(functions, "TRIM", "string string?", args -> trim(args, true, true));
    text(functions, "LTRIM", "string string?", args -> trim(args, true, false));
    text(functions, "RTRIM", "string string?", args -> trim(args, false, true));
    functions.add("REPLACE", "string string string", StringFunctions::replace);
    functions.add("REPLICATE", "string number", StringFunctions::replicate);
    functions.add("INDEX_OF", "string string number?", StringFunctions::indexOf);
    functions.add("LastIndexOf", "string string number?", StringFunctions::lastIndexOf);
    functions.add("RegexMatch", "string string string?", Patterns::regexMatch);

    functions.add(
        "CONTAINS",
        "string string boolean?",
        args ->
            contains(args, fold(args.string(0), args.flag(2)), fold(args.string(1), args.flag(2))));
    test(functions, "STARTSWITH", String::startsWith);
    test(functions, "ENDSWITH", String::endsWith);
    test(functions, "StringEquals", String::equals);
    containsTerms(functions, "CONTAINS_ALL_CI ContainsAllCi", true, true);
    containsTerms(functions, "CONTAINS_ALL_CS ContainsAllCs", true, false);
    containsTerms(functions, "CONTAINS_ANY_CI ContainsAnyCi", false, true);
    containsTerms(functions, "CONTAINS_ANY_CS ContainsAnyCs", false, false);
  }

  private static void text(
      Builtins.Registrar functions,
      String name,
      String signature,
      Function<Arguments, String> body) {
    functions.add(
        name,
        signature,
        args -> {
          String result = body.apply(args);
          args.environment().reserve(result.length());
          return new JsonString(result);
        });
  }

  private static void test(
      Builtins.Registrar functions, String name, BiPredicate<String, String> test) {
    functions.add(
        name,
        "string string boolean?",
        args ->
            JsonBoolean.of(
                test.test(fold(args.string(0), args.flag(2)), fold(args.string(1), args.flag(2)))));
  }

  private static void containsTerms(
      Builtins.Registrar functions, String names, boolean all, boolean ignoreCase) {
    functions.add(
        names,
        "string any+",
        args -> {
          String text = fold(args.string(0), ignoreCase);
          JsonValue result = JsonBoolean.of(all);
          for (JsonValue term : args.from(1)) {
            args.environment().spend(text.length() / 8);
            JsonValue found =
                term instanceof JsonString part
                    ? contains(args, text, fold(part.value(), ignoreCase))
                    : UNDEFINED;
            result = Operators.logical(all, result, found);
          }
          return result;
        });
  }

  private static JsonValue contains(Arguments args, String text, String part) {
    args.environment().spendOnSearch(text, part);
    return JsonBoolean.of(text.contains(part));
  }

  /** Folds each character alone: a string's own lower case depends on where a sigma stands. */
  private static String fold(String text, boolean ignoreCase) {
    if (!ignoreCase) {
      return text;
    }
    var folded = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            point -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(point))));
    return folded.toString();
  }

  private static JsonValue join(Arguments args, List<JsonValue> parts, String separator) {
    var joined = new StringJoiner(separator);
    long length = 0;
    for (JsonValue part : parts) {
      if (!(part instanceof JsonString text)) {
        return UNDEFINED;
      }
      length += (long) text.value().length() + separator.length();
      joined.add(text.value());
    }
    args.environment().reserve(length);
    return new JsonString(joined.toString());
  }

  private static JsonValue split(Arguments args) {
    if (args.string(1).isEmpty()) {
      return JsonArray.of(args.get(0));
    }
    args.environment().reserve(args.string(0).length() + 8 * occurrences(args));
    return JsonArray.ofStrings(List.of(args.string(0).split(Pattern.quote(args.string(1)), -1)));
  }

  private static JsonValue replace(Arguments args) {
    if (args.string(1).isEmpty()) {
      return UNDEFINED;
    }
    args.environment()
        .reserve(args.string(0).length() + occurrences(args) * args.string(2).length());
    return new JsonString(args.string(0).replace(args.string(1), args.string(2)));
  }

  private static long occurrences(Arguments args) {
    String text = args.string(0);
    String part = args.string(1);
    args.environment().spendOnSearch(text, part);
    long count = 0;
    for (int at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length())) {
      count++;
    }
    return count;
  }

  private static JsonValue replicate(Arguments args) {
    int times = args.clamped(1, MAX_REPLICATED_CHARS + 1);
    long length = (long) times * args.string(0).length();
    if (args.number(1) < 0 || !Double.isFinite(args.number(1)) || length > MAX_REPLICATED_CHARS) {
      return UNDEFINED;
    }
    args.environment().reserve(length);
    return new JsonString(args.string(0).repeat(times));
  }

  private static String left(Arguments args) {
    String text = args.string(0);
    return text.substring(0, args.clamped(1, text.length()));
  }

  private static String right(Arguments args) {
    String text = args.string(0);
    return text.substring(text.length() - args.clamped(1, text.length()));
  }

  private static String substring(Arguments args) {
    String text = args.string(0);
    int start = args.integer(1) < 0 ? text.length() : args.clamped(1, text.length());
    int rest = text.length() - start;
    return text.substring(start, start + (args.has(2) ? args.clamped(2, rest) : rest));
  }

  private static String trim(Arguments args, boolean leading, boolean trailing) {
    String text = args.string(0);
    IntPredicate unwanted = Character::isWhitespace;
    if (args.has(1)) {
      unwanted = args.string(1).codePoints().boxed().collect(Collectors.toSet())::contains;
    }
    int start = 0;
    int end = text.length();
    while (leading && start < end && unwanted.test(text.codePointAt(start))) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (trailing && start < end && unwanted.test(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  private static JsonValue indexOf(Arguments args) {
    args.environment().spendOnSearch(args.string(0), args.string(1));
    int start = args.has(2) ? args.clamped(2, Integer.MAX_VALUE) : 0;
    return JsonNumber.of(args.string(0).indexOf(args.string(1), start));
  }

  /** As in .NET, the whole match must lie at or before the position. */
  private static JsonValue lastIndexOf(Arguments args) {
    String text = args.string(0);
    args.environment().spendOnSearch(text, args.string(1));
    long last = Math.max(-1, Math.min(args.integer(2, text.length()), text.length()));
    return JsonNumber.of(
        text.lastIndexOf(args.string(1), (int) last + 1 - args.string(1).length()));
  }
}
