package io.orrery.sql.analysis;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.search.TextField;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.eval.Program;
import io.orrery.sql.function.Accumulator;
import io.orrery.sql.function.Aggregate;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.text.SearchTerm;
import io.orrery.sql.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of the statistics of ORDER BY RANK, which a full-text index can count.
 *
 * @param term counts the items that have this; null to count all the words
 */
public record TextCount(TextField field, @Nullable SearchTerm term) {

  /**
   * For {@code SUM(_FullTextWordCount(path))} and {@code COUNTIF(FullTextContains(path, word))}.
   */
  static Optional<TextCount> of(
      Aggregate aggregate, Expr argument, Bindings bindings, Map<String, JsonValue> parameters) {
    boolean sums = aggregate == Aggregate.SUM && argument.calls(Scores.WORD_COUNT);
    boolean counts = aggregate == Aggregate.COUNTIF && argument.calls("FullTextContains");
    TextField field = sums || counts ? bindings.site(argument).textIndex() : null;
    if (field == null || sums) {
      return Optional.ofNullable(field).map(each -> new TextCount(each, null));
    }
    return Optional.of(argument.operands().get(1))
        .filter(bindings::isConstant)
        .map(term -> SearchTerm.of(Program.constant(term, bindings, parameters), field.language()))
        .filter(SearchTerm::isSimple)
        .map(term -> new TextCount(field, term));
  }

  public long countIn(JsonValue item) {
    if (!(field.path().valueIn(item) instanceof JsonString text)) {
      return 0;
    }
    List<String> words = Words.of(text.value(), field.language());
    return term == null ? words.size() : Math.min(1, term.countIn(words));
  }

  /** Gives a total to this statistic's aggregate. */
  public void addTo(Accumulator accumulator, long total) {
    if (term == null) {
      accumulator.add(JsonNumber.of(total));
    } else {
      accumulator.add(JsonBoolean.TRUE, total);
    }
  }
}
