package io.orrery.sql.analysis;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.search.TextField;
import io.orrery.sql.function.CallSite;
import io.orrery.sql.text.Bm25;
import io.orrery.sql.text.SearchTerm;
import io.orrery.sql.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An ORDER BY on the BM25 score of a path with a full-text index, for terms that are single words.
 *
 * @param itemsWithWord for each word, how many items have it
 */
public record TextSort(
    TextField field, List<String> words, List<Double> itemsWithWord, Bm25 collection)
    implements ScoreSort {

  /** From the constant arguments of a call; null if no index can serve it. */
  static @Nullable TextSort of(CallSite site, List<JsonValue> constants) {
    TextField field = site.textIndex();
    if (field == null
        || !(constants.get(0) instanceof JsonArray terms
            && constants.get(1) instanceof JsonNumber itemCount
            && constants.get(2) instanceof JsonNumber wordCount
            && constants.get(3) instanceof JsonArray hitCounts)) {
      return null;
    }
    List<String> words = new ArrayList<>();
    List<Double> itemsWithWord = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      SearchTerm term = SearchTerm.of(terms.get(i), field.language());
      if (term == null || !term.isSimple() || !(hitCounts.get(i) instanceof JsonNumber hits)) {
        return null;
      }
      for (String word : term.words()) {
        words.add(word);
        itemsWithWord.add(hits.value());
      }
    }
    return new TextSort(
        field, words, itemsWithWord, new Bm25(itemCount.value(), wordCount.value()));
  }

  /** The score of a text of some length, given how often it has each of the words, by index. */
  public double score(int length, IntUnaryOperator occurrences) {
    double score = 0;
    for (int i = 0; i < words.size(); i++) {
      score += collection.score(occurrences.applyAsInt(i), length, itemsWithWord.get(i));
    }
    return score + 0.0;
  }

  @Override
  public JsonValue keyOf(JsonValue item) {
    if (!(field.path().valueIn(item) instanceof JsonString text)) {
      return UNDEFINED;
    }
    List<String> found = Words.of(text.value(), field.language());
    return JsonNumber.of(score(found.size(), i -> Collections.frequency(found, words.get(i))));
  }
}
