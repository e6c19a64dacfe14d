package io.orrery.sql.plan;

import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.sql.analysis.KeyScope;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.eval.SortOrder;
import io.orrery.sql.function.Aggregate;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Printer;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.SqlError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The plan of one query with its parameter values. */
public final class QueryPlan {
  /** The {@code queryInfo} of a query that needs no merging. SDKs need every field. */
  static final JsonObject EMPTY_INFO =
      Json.parseObject(
          """
          {"distinctType": "None", "top": null, "offset": null, "limit": null, "orderBy": [],
           "orderByExpressions": [], "groupByExpressions": [], "groupByAliases": [],
           "aggregates": [], "groupByAliasToAggregateType": {}, "rewrittenQuery": "",
           "hasSelectValue": false, "dCountInfo": null, "hasNonStreamingOrderBy": false}
          """);

  private final Select select;
  private final Bindings bindings;
  private final SortOrder order;
  private final long offset;
  private final long limit;
  private final KeyScope keys;

  /** The query that the ranges run: the original, or the DISTINCT that the original counts. */
  private final Select sent;

  private final boolean countsDistinct;
  private final boolean grouped;
  private final boolean ordered;

  public QueryPlan(
      Select select, Bindings bindings, SortOrder order, long offset, long limit, KeyScope keys) {
    this.order = order;
    this.select = select;
    this.bindings = bindings;
    this.offset = offset;
    this.limit = limit;
    this.keys = keys;
    Select counted = countedSubquery(select, bindings);
    this.countsDistinct = counted != null;
    this.sent = counted == null ? select : counted;
    this.grouped = bindings.readsItems() && bindings.isGrouped(sent);
    this.ordered = bindings.readsItems() && sent.orderBy() != null && !grouped;
  }

  /** The subquery of {@code SELECT COUNT(1) FROM (SELECT DISTINCT ...)}. */
  private static @Nullable Select countedSubquery(Select select, Bindings bindings) {
    Select inner = bindings.innerStage(select);
    List<Expr> columns = columnsOf(select, bindings);
    if (inner == null || !inner.distinct() || bindings.isGrouped(inner) || columns.size() != 1) {
      return null;
    }
    boolean keepsEveryRow =
        select.sources().size() == 1
            && !select.sources().get(0).iterates()
            && select.where() == null
            && select.groupBy().isEmpty()
            && select.top() == null
            && select.window() == null;
    Expr column = columns.get(0);
    boolean countsRows =
        Aggregate.of(column).equals(Optional.of(Aggregate.COUNT))
            && (column.operands().get(0) instanceof Expr.Name
                || (column.operands().get(0) instanceof Expr.Literal one
                    && one.value().isDefined()));
    return keepsEveryRow && countsRows && bindings.innerStage(inner) == null ? inner : null;
  }

  private static List<Expr> columnsOf(Select select, Bindings bindings) {
    Expr output = bindings.output(select);
    return select.projection() instanceof Select.Columns ? output.operands() : List.of(output);
  }

  /** An SDK merges only the outermost stage, so an inner one would see one range at a time. */
  public static void requireMergeable(Select select, Bindings bindings) {
    if (bindings.innerStage(select) != null && countedSubquery(select, bindings) == null) {
      throw SqlError.UNSUPPORTED.at(
          select.sources().get(0).span(),
          "An SDK cannot merge a FROM subquery with DISTINCT, GROUP BY or an aggregate across"
              + " physical partitions. Give a partition key, or make it the outer query.");
    }
  }

  JsonObject toJson() {
    List<Expr> columns = columnsOf(sent, bindings);
    long wholeColumns = columns.stream().filter(column -> Aggregate.of(column).isPresent()).count();
    if (grouped && wholeColumns < bindings.aggregates(sent).size()) {
      throw Failure.BAD_REQUEST.because(
          "{\"Errors\":[\"Compositions of aggregates and other expressions are not allowed.\"]}");
    }
    return queryInfo();
  }

  Set<String> features() {
    List<Aggregate> aggregates =
        bindings.aggregates(sent).stream().flatMap(call -> Aggregate.of(call).stream()).toList();
    Map<String, Boolean> needed = new HashMap<>();
    needed.put("Aggregate", grouped && !aggregates.isEmpty());
    needed.put("MultipleAggregates", grouped && aggregates.size() > 1);
    needed.put("NonValueAggregate", grouped && !aggregates.isEmpty() && !selectsValue());
    needed.put("CountIf", aggregates.contains(Aggregate.COUNTIF));
    needed.put(
        "ListAndSetAggregate",
        aggregates.contains(Aggregate.MAKELIST) || aggregates.contains(Aggregate.MAKESET));
    needed.put("GroupBy", !sent.groupBy().isEmpty());
    needed.put("Distinct", sent.distinct());
    needed.put("DCount", countsDistinct);
    needed.put("OrderBy", ordered);
    needed.put("MultipleOrderBy", ordered && sent.sortKeys().size() > 1);
    needed.put("NonStreamingOrderBy", sortsByScore());
    needed.put("Top", clientTakesTop());
    needed.put("OffsetAndLimit", clientSkips());
    needed.values().removeIf(isNeeded -> !isNeeded);
    return needed.keySet();
  }

  private boolean sortsByScore() {
    return ordered && Scores.isSortKey(sent.sortKeys().get(0).expr());
  }

  private boolean selectsValue() {
    return sent.projection() instanceof Select.Value;
  }

  private boolean clientTakesTop() {
    return sent.top() != null && bindings.readsItems();
  }

  /** One logical partition can skip for itself, unless the SDK may resume it with a new filter. */
  private boolean clientSkips() {
    return sent.window() != null
        && bindings.readsItems()
        && (!keys.isSingleKey() || grouped || ordered || sent.distinct());
  }

  private JsonObject queryInfo() {
    List<Select.SortKey> merged = ordered ? sent.sortKeys() : List.of();
    Expr output = bindings.output(sent);
    JsonObject columns = grouped && !selectsValue() ? columnAggregates() : JsonObject.EMPTY;
    return JsonObject.builder()
        .put("distinctType", distinctType())
        .put("top", clientTakesTop() ? JsonNumber.of(limit) : JsonNull.NULL)
        .put("offset", clientSkips() ? JsonNumber.of(offset) : JsonNull.NULL)
        .put("limit", clientSkips() ? JsonNumber.of(limit) : JsonNull.NULL)
        .put(
            "orderBy",
            texts(
                order.descending().subList(0, merged.size()),
                down -> down ? "Descending" : "Ascending"))
        .put("orderByExpressions", texts(merged, key -> Printer.print(key.expr())))
        .put(
            "groupByExpressions", texts(grouped ? sent.groupBy() : List.<Expr>of(), Printer::print))
        .put("groupByAliases", JsonArray.ofStrings(columns.members().keySet()))
        .put(
            "aggregates",
            texts(
                Aggregate.of(output).filter(one -> grouped).stream().toList(), Aggregate::planName))
        .put("groupByAliasToAggregateType", columns)
        .put("rewrittenQuery", rewrittenQuery())
        .put("hasSelectValue", selectsValue())
        .put("dCountInfo", countsDistinct ? distinctCountInfo() : JsonNull.NULL)
        .put("hasNonStreamingOrderBy", sortsByScore())
        .build();
  }

  private static <T> JsonArray texts(List<T> things, Function<T, String> text) {
    return JsonArray.ofStrings(things.stream().map(text).toList());
  }

  /** Duplicates are sure to be adjacent only if the value is what is sorted by. */
  private String distinctType() {
    if (!sent.distinct()) {
      return "None";
    }
    boolean adjacent =
        ordered
            && bindings
                .fingerprint(bindings.output(sent))
                .equals(bindings.fingerprint(sent.sortKeys().get(0).expr()));
    return adjacent ? "Ordered" : "Unordered";
  }

  private JsonObject columnAggregates() {
    var columns = (Expr.ObjectOf) bindings.output(sent);
    JsonObject.Builder types = JsonObject.builder();
    for (int i = 0; i < columns.names().size(); i++) {
      Optional<JsonValue> type =
          Aggregate.of(columns.operands().get(i)).map(one -> new JsonString(one.planName()));
      types.put(columns.names().get(i), type.orElse(JsonNull.NULL));
    }
    return types.build();
  }

  private JsonObject distinctCountInfo() {
    String alias =
        bindings.output(select) instanceof Expr.ObjectOf column ? column.names().get(0) : "";
    return JsonObject.of("dCountAlias", new JsonString(alias));
  }

  private String rewrittenQuery() {
    // Only the SDK sees all the duplicates and groups, so only it can count those results.
    boolean rangesCount = !grouped && !sent.distinct();
    if (!grouped
        && !ordered
        && !countsDistinct
        && !clientSkips()
        && (rangesCount || !clientTakesTop())) {
      return "";
    }
    Select.Projection projection = sent.projection();
    if (grouped || ordered) {
      projection =
          grouped
              ? Rewrites.grouped(sent, bindings)
              : Rewrites.ordered(
                  sent,
                  bindings,
                  sent.sortKeys().stream().map(Select.SortKey::expr).toList(),
                  bindings.output(sent));
    }
    return Printer.print(
        new Select(
            sent.distinct() && !grouped && !ordered,
            rangesCount ? sent.top() : null,
            projection,
            sent.sources(),
            ordered ? Rewrites.orderedFilter(sent) : sent.where(),
            sent.groupBy(),
            sent.orderBy(),
            rangesCount && clientSkips()
                ? new Select.Window(
                    Rewrites.count(0), Rewrites.count(Math.min(offset + limit, Select.Count.MAX)))
                : null));
  }
}
