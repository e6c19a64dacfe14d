package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonValue;
import io.orrery.model.search.Language;
import io.orrery.sql.text.Bm25;
import io.orrery.sql.text.SearchTerm;
import io.orrery.sql.text.Words;
import java.util.List;
import java.util.Optional;

/** Functions that seek words in text, in the language of its path. */
final class FullTextFunctions {
  private FullTextFunctions() {}

  static void register(Builtins.Registrar functions) {
    functions.add("FullTextContains", "string any", args -> contains(args, true));
    functions.add("FullTextContainsAll", "string any+", args -> contains(args, true));
    functions.add("FullTextContainsAny", "string any+", args -> contains(args, false));
    functions.add(Scores.FULL_TEXT_SCORE, "string any+", null);
    functions.add(Scores.RRF, "any+", null);
    functions.add(Scores.WORD_COUNT, "string", args -> JsonNumber.of(words(args).size()));
    functions.add(Scores.BM25, "string array number number array", FullTextFunctions::score);
  }

  private static JsonValue contains(Arguments args, boolean all) {
    List<String> words = words(args);
    JsonValue result = JsonBoolean.of(all);
    for (JsonValue sought : args.from(1)) {
      int count = count(args, sought, words);
      result = Operators.logical(all, result, count < 0 ? UNDEFINED : JsonBoolean.of(count > 0));
    }
    return result;
  }

  private static JsonValue score(Arguments args) {
    List<String> words = words(args);
    var collection = new Bm25(args.number(2), args.number(3));
    double score = 0;
    for (int i = 0; i < args.array(1).size(); i++) {
      int count = count(args, args.array(1).get(i), words);
      if (count < 0 || !(args.get(4).get(i) instanceof JsonNumber itemsWithTerm)) {
        return UNDEFINED;
      }
      score += collection.score(count, words.size(), itemsWithTerm.value());
    }
    return Operators.number(score);
  }

  private static List<String> words(Arguments args) {
    Language language = args.site().language();
    return args.environment()
        .derive(
            args.get(0),
            language,
            text -> {
              args.environment().spend(4L * args.string(0).length());
              return Words.of(args.string(0), language);
            });
  }

  /** How often a term occurs, or -1 if the value is no term. */
  private static int count(Arguments args, JsonValue sought, List<String> words) {
    Language language = args.site().language();
    Optional<SearchTerm> term =
        args.environment()
            .derive(
                sought,
                List.of(SearchTerm.class, language),
                value -> {
                  args.environment().weigh(value);
                  return Optional.ofNullable(SearchTerm.of(value, language));
                });
    if (term.isEmpty()) {
      return -1;
    }
    long comparisons = (long) words.size() * term.get().words().size();
    args.environment().spend(term.get().edits() == 0 ? comparisons : 16 * comparisons);
    return term.get().countIn(words);
  }
}
