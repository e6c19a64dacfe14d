package io.orrery.sql.plan;

import static java.util.Objects.requireNonNull;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.binding.RankRules;
import io.orrery.sql.eval.Program;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Operator;
import io.orrery.sql.syntax.Printer;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An ORDER BY RANK as plain queries: one that counts words, then one for each score, which fetches
 * that score's best rows with all their scores. An SDK runs these and fuses the ranks, and so does
 * {@link RankFusion}.
 */
public final class HybridPlan {
  static final String STATISTICS = "fullTextStatistics";

  private static final String PLACEHOLDER = "{documentdb-formattablehybridsearchquery-%s}";

  /** Each score offers at least this many rows, and twice as many as the query asks for. */
  private static final long MIN_CANDIDATES = 120;

  private final Select select;
  private final Bindings bindings;
  private final Map<String, JsonValue> parameters;
  private final long offset;
  private final long limit;
  private final List<Expr> components;
  private final List<Double> weights;

  public HybridPlan(
      Select select,
      Bindings bindings,
      Map<String, JsonValue> parameters,
      long offset,
      long limit) {
    this.select = select;
    this.bindings = bindings;
    this.parameters = parameters;
    this.offset = offset;
    this.limit = limit;
    this.components = RankRules.components(select);
    this.weights = readWeights();
  }

  private List<Double> readWeights() {
    Expr written = RankRules.weights(select);
    if (written == null) {
      return Collections.nCopies(components.size(), 1.0);
    }
    if (Program.constant(written, bindings, parameters) instanceof JsonArray given
        && given.size() == components.size()
        && given.elements().stream().allMatch(JsonNumber.class::isInstance)) {
      return given.elements().stream().map(weight -> ((JsonNumber) weight).value()).toList();
    }
    throw RankRules.badWeights(requireNonNull(select.orderBy()).span());
  }

  /** The final results, given a way to run a query to its end. */
  public List<JsonValue> run(Function<String, List<JsonValue>> runner) {
    boolean scoresText = components.stream().anyMatch(HybridPlan::isText);
    List<Expr> scores =
        scores(
            scoresText ? counted(runner.apply(statisticsQuery()).get(0)) : HybridPlan::placeholder);
    var fusion = new RankFusion(weights);
    for (Expr score : scores) {
      runner.apply(componentQuery(score, scores, select.where())).forEach(fusion::add);
    }
    return fusion.results().stream().skip(offset).limit(limit).toList();
  }

  /** The plan's {@code hybridSearchQueryInfo}. */
  JsonObject toJson() {
    List<Expr> scores = scores(HybridPlan::placeholder);
    boolean isBounded = limit != Long.MAX_VALUE;
    return JsonObject.builder()
        .put("globalStatisticsQuery", statisticsQuery())
        .put(
            "componentQueryInfos",
            JsonArray.copyOf(scores.stream().map(score -> componentInfo(score, scores)).toList()))

        // The Java SDK casts each weight to a Double.
        .put(
            "componentWeights",
            JsonArray.copyOf(weights.stream().map(JsonNumber::decimal).toList()))
        .put("skip", select.window() == null ? JsonNull.NULL : JsonNumber.of(offset))
        .put("take", isBounded ? JsonNumber.of(limit) : JsonNull.NULL)
        // Even with no text to score: the Java SDK fails on a plan that needs no statistics.
        .put("requiresGlobalStatistics", true)
        .build();
  }

  Set<String> features() {
    return RankRules.weights(select) == null
        ? Set.of("HybridSearch")
        : Set.of("HybridSearch", "WeightedRankFusion");
  }

  private JsonObject componentInfo(Expr score, List<Expr> scores) {
    boolean skips = select.window() != null;
    JsonValue candidates = JsonNumber.of(candidates());
    return QueryPlan.EMPTY_INFO.toBuilder()
        .put("top", select.top() == null ? JsonNull.NULL : candidates)
        .put("offset", skips ? JsonNumber.of(0) : JsonNull.NULL)
        .put("limit", skips ? candidates : JsonNull.NULL)
        .put("orderBy", JsonArray.ofStrings(List.of("Descending")))
        .put("orderByExpressions", JsonArray.ofStrings(List.of(Printer.print(score))))
        .put("rewrittenQuery", componentQuery(score, scores, Rewrites.resumable(select.where())))
        .put("hasNonStreamingOrderBy", true)
        .build();
  }

  private long candidates() {
    long wanted = Math.min(limit, Select.Count.MAX) + offset;
    return Math.min(Math.max(MIN_CANDIDATES, 2 * wanted), Select.Count.MAX);
  }

  private String componentQuery(Expr score, List<Expr> scores, @Nullable Expr where) {
    Expr all = new Expr.ArrayOf(scores.stream().map(HybridPlan::orLowest).toList());
    Expr payload = Rewrites.pair("payload", bindings.output(select), "componentScores", all);
    Select.Count count = Rewrites.count(candidates());
    return Printer.print(
        new Select(
            false,
            select.top() == null ? null : count,
            Rewrites.ordered(select, bindings, List.of(score), payload),
            select.sources(),
            where,
            List.of(),
            new Select.OrderBy(List.of(new Select.SortKey(score, true)), false, Span.NONE),
            select.window() == null ? null : new Select.Window(Rewrites.count(0), count)));
  }

  /** An array would leave out an undefined score, and so shift the others. */
  private static Expr orLowest(Expr score) {
    double lowest = score.calls(Scores.BM25) ? -1 : -Double.MAX_VALUE;
    return new Expr.Binary(Operator.COALESCE, score, new Expr.Literal(JsonNumber.of(lowest)));
  }

  private String statisticsQuery() {
    List<Expr> statistics =
        components.stream().filter(HybridPlan::isText).map(this::statistics).toList();
    Select.Projection projection =
        Rewrites.columns(
            new Select.Column(
                Rewrites.call("COUNT", new Expr.Literal(JsonNumber.of(1))), "documentCount"),
            new Select.Column(new Expr.ArrayOf(statistics), STATISTICS));
    return Printer.print(
        new Select(false, null, projection, select.sources(), null, List.of(), null, null));
  }

  private Expr statistics(Expr component) {
    Expr text = component.operands().get(0);
    List<Expr> hits =
        terms(component).stream()
            .map(term -> Rewrites.call("COUNTIF", Rewrites.call("FullTextContains", text, term)))
            .toList();
    Expr words = Rewrites.call("SUM", Rewrites.call(Scores.WORD_COUNT, text));
    return Rewrites.pair("totalWordCount", words, "hitCounts", new Expr.ArrayOf(hits));
  }

  /** The terms of a FullTextScore, which may also be given in an array. */
  private List<Expr> terms(Expr component) {
    List<Expr> terms = new ArrayList<>();
    for (Expr term : component.operands().subList(1, component.operands().size())) {
      if (bindings.isConstant(term)
          && Program.constant(term, bindings, parameters) instanceof JsonArray list) {
        list.elements().forEach(each -> terms.add(new Expr.Literal(each)));
      } else {
        terms.add(term);
      }
    }
    return terms;
  }

  /** Supplies the counts of items, words, and items with each term, for one component. */
  private interface Counts {
    List<Expr> of(int component);
  }

  private static List<Expr> placeholder(int component) {
    return Stream.of(
            "totaldocumentcount", "totalwordcount-" + component, "hitcountsarray-" + component)
        .<Expr>map(name -> new Expr.Name(PLACEHOLDER.formatted(name), Span.NONE))
        .toList();
  }

  private Counts counted(JsonValue statistics) {
    return component -> {
      long textsBefore =
          components.subList(0, component).stream().filter(HybridPlan::isText).count();
      JsonValue own = statistics.get(STATISTICS).get((int) textsBefore);
      return Stream.of(
              statistics.get("documentCount"), own.get("totalWordCount"), own.get("hitCounts"))
          .<Expr>map(Expr.Literal::new)
          .toList();
    };
  }

  /** The components as functions that a plain ORDER BY accepts, and in which higher is better. */
  private List<Expr> scores(Counts counts) {
    List<Expr> scores = new ArrayList<>();
    for (Expr component : components) {
      List<Expr> operands = component.operands();
      if (isText(component)) {
        operands = new ArrayList<>(List.of(operands.get(0), new Expr.ArrayOf(terms(component))));
        operands.addAll(counts.of(scores.size()));
      }
      String name = isText(component) ? Scores.BM25 : Scores.VECTOR_SCORE;
      scores.add(new Expr.Call(name, false, operands, Span.NONE));
    }
    return scores;
  }

  private static boolean isText(Expr component) {
    return component.calls(Scores.FULL_TEXT_SCORE);
  }
}
