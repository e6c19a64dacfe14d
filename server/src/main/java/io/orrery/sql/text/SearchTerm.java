package io.orrery.sql.text;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.search.Language;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * A keyword or phrase that is sought.
 *
 * @param edits how many characters of each word may differ
 */
public record SearchTerm(List<String> words, int edits) {
  private static final int MAX_EDITS = 2;

  /** Reads a string or {@code {"term": string, "distance": edits}}; null for anything else. */
  public static @Nullable SearchTerm of(JsonValue value, Language language) {
    if (value instanceof JsonString text) {
      return new SearchTerm(Words.of(text.value(), language), 0);
    }
    if (!(value instanceof JsonObject fuzzy && fuzzy.get("term") instanceof JsonString text)) {
      return null;
    }
    long edits = fuzzy.integer("distance").orElse(0L);
    if (edits < 0 || edits > MAX_EDITS) {
      throw Failure.BAD_REQUEST.because("A term's distance must be from 0 to %d.", MAX_EDITS);
    }
    return new SearchTerm(Words.of(text.value(), language), (int) edits);
  }

  /** Whether counting a text's words is enough to find it: it is neither a phrase nor fuzzy. */
  public boolean isSimple() {
    return words.size() <= 1 && edits == 0;
  }

  /** How often it occurs. A term of nothing but stop words never does. */
  public int countIn(List<String> text) {
    int count = 0;
    for (int start = 0; !words.isEmpty() && start + words.size() <= text.size(); start++) {
      count += occursAt(text, start) ? 1 : 0;
    }
    return count;
  }

  private boolean occursAt(List<String> text, int start) {
    for (int i = 0; i < words.size(); i++) {
      String found = text.get(start + i);
      if (!found.equals(words.get(i))
          && (edits == 0 || new LevenshteinDistance(edits).apply(found, words.get(i)) < 0)) {
        return false;
      }
    }
    return true;
  }
}
