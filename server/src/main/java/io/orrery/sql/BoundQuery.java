package io.orrery.sql;

import static java.util.Objects.requireNonNull;

import io.orrery.model.IndexingPolicy;
import io.orrery.model.IndexingPolicy.SortPath;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.partition.KeyDefinition;
import io.orrery.sql.analysis.AggregateColumn;
import io.orrery.sql.analysis.ItemFilter;
import io.orrery.sql.analysis.ItemReader;
import io.orrery.sql.analysis.KeyScope;
import io.orrery.sql.analysis.Loads;
import io.orrery.sql.analysis.OrderByCheck;
import io.orrery.sql.analysis.ScoreSort;
import io.orrery.sql.analysis.VectorSort;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.eval.Collector;
import io.orrery.sql.eval.Evaluation;
import io.orrery.sql.eval.Program;
import io.orrery.sql.eval.SortOrder;
import io.orrery.sql.function.Aggregate;
import io.orrery.sql.function.QueryContext;
import io.orrery.sql.function.Scores;
import io.orrery.sql.plan.AggregateReader;
import io.orrery.sql.plan.HybridPlan;
import io.orrery.sql.plan.PlanEnvelope;
import io.orrery.sql.plan.QueryPlan;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.SqlError;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A checked, compiled query with its parameter values. The package doc shows how to use one. */
public final class BoundQuery {
  private final SqlQuery source;
  private final QuerySchema schema;
  private final CompiledQuery compiled;
  private final Select select;
  private final Bindings bindings;
  private final long offset;
  private final long limit;
  private final SortOrder order;
  private final @Nullable HybridPlan hybrid;

  private BoundQuery(SqlQuery source, QuerySchema schema) {
    this.source = source;
    this.schema = schema;
    this.compiled = CompiledQuery.of(source, schema);
    this.select = compiled.select();
    this.bindings = compiled.bindings();
    Select.Window window = select.window();
    if (window != null) {
      offset = count(window.offset(), SqlError.OFFSET_COUNT, "OFFSET");
      limit = count(window.limit(), SqlError.LIMIT_COUNT, "LIMIT");
    } else {
      offset = 0;
      limit =
          select.top() == null ? Long.MAX_VALUE : count(select.top(), SqlError.TOP_COUNT, "TOP");
    }
    compiled
        .vectorComparisons()
        .forEach(call -> VectorSort.options(call, bindings, source.parameters()));
    order = new SortOrder(select.sortKeys().stream().map(this::isDescending).toList());
    hybrid =
        select.isRanked()
            ? new HybridPlan(select, bindings, source.parameters(), offset, limit)
            : null;
  }

  /** Vectors come most similar first, whatever direction is written. */
  private boolean isDescending(Select.SortKey key) {
    return key.expr().calls(Scores.VECTOR_DISTANCE)
        ? VectorSort.options(key.expr(), bindings, source.parameters()).function().higherIsCloser()
        : key.descending() || key.expr().calls(Scores.VECTOR_SCORE);
  }

  public static BoundQuery of(SqlQuery query) {
    return of(query, QuerySchema.DEFAULT);
  }

  public static BoundQuery of(SqlQuery query, QuerySchema schema) {
    return new BoundQuery(query, schema);
  }

  private long count(Select.Count count, SqlError error, String clause) {
    if (Program.constant(count.value(), bindings, source.parameters()) instanceof JsonNumber number
        && number.isLong()
        && number.longValue() >= 0
        && number.longValue() <= Select.Count.MAX) {
      return number.longValue();
    }
    throw error.at(
        count.span(),
        "The %s count value must be an integer from 0 to %d.",
        clause,
        Select.Count.MAX);
  }

  public SqlQuery source() {
    return source;
  }

  /** False if there is no container in the FROM clause: the query then runs once. */
  public boolean readsItems() {
    return bindings.readsItems();
  }

  /**
   * Whether each row comes from one item, so that {@link #start} can be used. If not, because the
   * query reads no items or its FROM subquery combines them, use {@link #collector}; if it {@link
   * #isRanked}, use {@link #rank}.
   */
  public boolean isStreamable() {
    return readsItems() && bindings.innerStage(select) == null && !isRanked();
  }

  /** Whether it has an ORDER BY RANK. */
  public boolean isRanked() {
    return hybrid != null;
  }

  /**
   * The final results of a ranked query, given a way to run others on the same items to their end.
   */
  public List<JsonValue> rank(Function<BoundQuery, List<JsonValue>> runner) {
    return requireNonNull(hybrid)
        .run(text -> runner.apply(of(new SqlQuery(text, source.parameters()), schema)));
  }

  /** Whether rows are gathered in groups. Without GROUP BY there is one, even if it has no rows. */
  public boolean isGrouped() {
    return bindings.isGrouped(select);
  }

  public boolean hasGroupBy() {
    return !select.groupBy().isEmpty();
  }

  public boolean isDistinct() {
    return select.distinct();
  }

  /** Whether results are sorted. The one row of an aggregate needs no sorting. */
  public boolean isOrdered() {
    return select.orderBy() != null && !isGrouped() && !isRanked();
  }

  /** For each ORDER BY key, whether it is descending. */
  public List<Boolean> sortDirections() {
    return order.descending();
  }

  /** Compares two rows' {@link Row#sortKeys}, each in its direction. */
  public int compareSortKeys(List<JsonValue> left, List<JsonValue> right) {
    return order.compare(left, right);
  }

  /** The ORDER BY keys, if each is a stored property of the item; otherwise none. */
  public List<SortPath> sortPaths() {
    return isOrdered() ? OrderByCheck.storedPaths(select, bindings) : List.of();
  }

  /**
   * The ORDER BY, if it is a score that a vector or full-text index can give, with one row to an
   * item.
   */
  public Optional<ScoreSort> scoreSort() {
    List<Select.Source> from = select.sources();
    return isOrdered()
            && from.size() == 1
            && !from.get(0).iterates()
            && select.fromSubquery() == null
        ? ScoreSort.of(select.sortKeys().get(0).expr(), bindings, source.parameters())
        : Optional.empty();
  }

  /** Refuses an ORDER BY that the policy has no index for, and names the index to add. */
  public void checkOrderBy(IndexingPolicy policy) {
    if (isOrdered()) {
      OrderByCheck.check(select, bindings, policy);
    }
  }

  /** How many results to skip. */
  public long offset() {
    return offset;
  }

  /** The TOP or LIMIT count, or {@link Long#MAX_VALUE}. */
  public long limit() {
    return limit;
  }

  /** The aggregates of the select list, numbered as in {@link Group#accumulator}. */
  public List<AggregateColumn> aggregates() {
    return bindings.aggregates(select).stream()
        .map(call -> AggregateColumn.of(call, bindings, source.parameters()))
        .toList();
  }

  public AggregateReader aggregateReader() {
    return AggregateReader.of(select);
  }

  /** Whether it is one aggregate row that Azure computes from its index, loading no item. */
  public boolean needsOnlyIndex(IndexingPolicy policy) {
    return policy.enabled()
        && isStreamable()
        && isGrouped()
        && !hasGroupBy()
        && loads(policy).exact()
        && aggregates().stream()
            .allMatch(
                column ->
                    column.aggregate() != Aggregate.MAKELIST
                        && column.aggregate() != Aggregate.MAKESET
                        && (column.constant().isPresent()
                            || column.text().isPresent()
                            || column.path().filter(policy::indexes).isPresent()));
  }

  /** The names of the user-defined functions that the query calls. */
  public Set<String> udfNames() {
    return bindings.udfNames();
  }

  /** The keys, or prefixes of keys, that the items in the result can have. */
  public KeyScope keys(KeyDefinition definition) {
    return readsItems()
        ? KeyScope.of(bindings.scanning(select), bindings, source.parameters(), definition)
        : new KeyScope(definition, List.of(), "the query reads no items");
  }

  /** The items that the query loads under this policy. */
  public Loads loads(IndexingPolicy policy) {
    return readsItems()
        ? Loads.of(bindings.scanning(select), bindings, source.parameters(), policy)
        : new Loads(new ItemFilter.Nothing(), false);
  }

  /**
   * Builds the parts of an item that the query and its {@link #loads} filter look at. An item that
   * is {@linkplain #returnsItem returned whole} is left out: use {@link Row#resultBytes} for that.
   */
  public ItemReader reader() {
    return compiled.reader();
  }

  /** Whether each result is the whole item, alone or as the last property of an object. */
  public boolean returnsItem() {
    return bindings.returnsItem();
  }

  /** Starts a {@linkplain #isStreamable streamable} query, for use by one thread. */
  public Evaluation start(QueryContext context) {
    if (!isStreamable()) {
      throw new IllegalStateException("this query needs a collector");
    }
    return compiled.program().start(source.parameters(), context);
  }

  /**
   * Starts any query but a ranked one in memory. Give it whole items if the query {@link
   * #returnsItem}.
   */
  public Collector collector(QueryContext context) {
    if (isRanked()) {
      throw new IllegalStateException("a ranked query takes several passes");
    }
    return compiled.program().collector(source.parameters(), context, order, offset, limit);
  }

  /** The final results over these items. */
  public List<JsonValue> evaluate(Iterable<? extends JsonValue> items, QueryContext context) {
    if (isRanked()) {
      return rank(part -> part.evaluate(items, context));
    }
    Collector collector = collector(context);
    items.forEach(collector::add);
    return collector.results();
  }

  /**
   * The plan that SDKs ask for.
   *
   * @param supportedFeatures the client's comma-separated list, or null to skip that check
   */
  public JsonObject plan(KeyDefinition definition, @Nullable String supportedFeatures) {
    KeyScope keys = keys(definition);
    var envelope = new PlanEnvelope(keys, supportedFeatures);
    return hybrid == null
        ? envelope.around(new QueryPlan(select, bindings, order, offset, limit, keys))
        : envelope.around(hybrid);
  }

  /** Refuses a query whose answers from several ranges an SDK would merge into a wrong one. */
  public void requireMergeable() {
    if (readsItems()) {
      QueryPlan.requireMergeable(select, bindings);
    }
  }
}
