package io.orrery.index;

import io.orrery.model.JsonString;
import io.orrery.model.JsonType;
import io.orrery.model.JsonValue;
import io.orrery.model.search.SearchFields;
import io.orrery.sql.analysis.ItemFilter;
import io.orrery.sql.binding.ItemPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A filter turned into terms, once, to be matched against each segment. */
final class FilterMatcher {
  private final Step step;

  /** Clears the documents that fail, and says whether any are left. */
  private interface Step {
    boolean narrow(Segment segment, FixedBitSet documents) throws IOException;
  }

  FilterMatcher(ItemFilter filter, @Nullable List<PlaceSpan> places, SearchFields search) {

    List<Step> steps =
        stepsOf(filter.conjuncts().stream().filter(part -> answers(part, search)).toList());
    if (places != null) {
      boolean isNarrow = places.stream().allMatch(PlaceSpan::isNarrow);
      steps.add(isNarrow ? 0 : steps.size(), within(places));
    }
    step = all(steps);
  }

  boolean narrow(Segment segment, FixedBitSet documents) throws IOException {
    return step.narrow(segment, documents);
  }

  static boolean answers(ItemFilter filter, SearchFields search) {
    if (filter instanceof ItemFilter.HasWords text) {
      return search.texts().contains(text.field());
    }
    if (filter instanceof ItemFilter.Term term) {
      return TermBytes.prefixOf(term.path()).isPresent()
          && !isInVector(term.path(), search)
          && constantsOf(term).stream().noneMatch(TermBytes::isCut);
    }
    return filter.operands().stream().allMatch(operand -> answers(operand, search));
  }

  private static boolean isInVector(ItemPath path, SearchFields search) {
    return !path.isSingle()
        && search.vectors().stream()
            .anyMatch(vector -> vector.path().equals(path.leadingProperties()));
  }

  private static Collection<JsonValue> constantsOf(ItemFilter.Term term) {
    if (term instanceof ItemFilter.AnyOf anyOf) {
      return anyOf.values();
    }
    if (term instanceof ItemFilter.Range range) {
      return List.of(range.low(), range.high());
    }
    return term instanceof ItemFilter.Prefix start
        ? List.of(new JsonString(start.prefix()))
        : List.of();
  }

  /** Equalities go first: they tend to leave few documents for the rest to look at. */
  private static List<Step> stepsOf(List<ItemFilter> filters) {
    List<Step> steps = new ArrayList<>();
    int equalities = 0;
    for (ItemFilter filter : filters) {
      steps.add(filter instanceof ItemFilter.AnyOf ? equalities++ : steps.size(), stepOf(filter));
    }
    return steps;
  }

  private static Step stepOf(ItemFilter filter) {
    if (filter instanceof ItemFilter.HasWords text) {
      return (segment, documents) ->
          new WordsField(text.field()).narrow(segment, documents, text.words());
    }
    if (filter instanceof ItemFilter.Term term) {
      BytesRef prefix = TermBytes.prefixOf(term.path()).orElseThrow();
      return term instanceof ItemFilter.AnyOf anyOf ? anyOf(prefix, anyOf) : between(prefix, term);
    }
    List<Step> operands = stepsOf(filter.operands());
    if (filter instanceof ItemFilter.Not) {
      return not(operands.get(0));
    }
    return filter instanceof ItemFilter.Or || filter instanceof ItemFilter.Nothing
        ? any(operands)
        : all(operands);
  }

  private static Step all(List<Step> steps) {
    return (segment, documents) -> {
      for (Step step : steps) {
        if (!step.narrow(segment, documents)) {
          return false;
        }
      }
      return true;
    };
  }

  private static Step any(List<Step> steps) {
    return not(all(steps.stream().map(FilterMatcher::not).toList()));
  }

  private static Step not(Step step) {
    return (segment, documents) -> {
      FixedBitSet matching = documents.clone();
      step.narrow(segment, matching);
      documents.andNot(matching);
      return !documents.scanIsEmpty();
    };
  }

  private static Step anyOf(BytesRef prefix, ItemFilter.AnyOf filter) {
    List<BytesRef> terms =
        filter.values().stream()
            .map(value -> TermBytes.after(prefix).value(value).get())
            .sorted()
            .toList();
    return (segment, documents) -> {
      var search = new TermSearch(segment, documents);
      for (BytesRef term : terms) {
        search.addTerm(term);
      }
      return search.keepFound();
    };
  }

  private static Step between(BytesRef prefix, ItemFilter.Term term) {
    TermBytes from = TermBytes.after(prefix);
    TermBytes to = TermBytes.after(prefix);
    if (term instanceof ItemFilter.Range range) {
      setBounds(range, from, to);
    } else if (term instanceof ItemFilter.Prefix start) {
      from.value(new JsonString(start.prefix()));
      to.value(new JsonString(start.prefix())).afterAll();
    } else {
      to.afterAll();
    }
    boolean hasColumn = term.path().isSingle();
    return (segment, documents) -> {
      var search = new TermSearch(segment, documents);
      if (hasColumn) {
        search.addRanks(prefix, from.get(), to.get());
      } else {
        search.addTerms(from.get(), to.get());
      }
      return search.keepFound();
    };
  }

  private static void setBounds(ItemFilter.Range range, TermBytes from, TermBytes to) {
    if (!range.low().isDefined()) {
      from.type(range.type());
    } else if (range.includesLow()) {
      from.value(range.low());
    } else {
      from.value(range.low()).next();
    }
    if (!range.high().isDefined()) {
      to.type(JsonType.values()[range.type().ordinal() + 1]);
    } else if (range.includesHigh()) {
      to.value(range.high()).next();
    } else {
      to.value(range.high());
    }
  }

  private static Step within(List<PlaceSpan> places) {
    return (segment, documents) -> {
      var search = new TermSearch(segment, documents);
      for (PlaceSpan span : places) {
        BytesRef from = new TermBytes().place(span.from()).get();
        BytesRef to = new TermBytes().place(span.to()).get();
        if (span.isNarrow()) {
          search.addTerms(from, to);
        } else {
          search.addRanks(TermBytes.PLACE, from, to);
        }
      }
      return search.keepFound();
    };
  }
}
