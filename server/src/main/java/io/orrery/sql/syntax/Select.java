package io.orrery.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query or subquery. The first source is the FROM, and the others are JOINs. */
public record Select(
    boolean distinct,
    @Nullable Count top,
    Projection projection,
    List<Source> sources,
    @Nullable Expr where,
    List<Expr> groupBy,
    @Nullable OrderBy orderBy,
    @Nullable Window window) {

  /** What follows SELECT. */
  public sealed interface Projection {}

  public record Star(Span span) implements Projection {}

  public record Value(Expr expr) implements Projection {}

  public record Columns(List<Column> columns, Span span) implements Projection {}

  public record Column(Expr expr, @Nullable String alias) {}

  /**
   * A source of rows.
   *
   * @param input a path or a subquery
   * @param iterates whether it was written {@code alias IN input}
   */
  public record Source(Expr input, @Nullable String alias, boolean iterates, Span span) {}

  public record OrderBy(List<SortKey> keys, boolean rank, Span span) {}

  public record SortKey(Expr expr, boolean descending) {}

  /** OFFSET and LIMIT. */
  public record Window(Count offset, Count limit) {}

  /** A literal or a parameter that counts rows. */
  public record Count(Expr value, Span span) {
    public static final long MAX = 0xFFFF_FFFFL;
  }

  public List<SortKey> sortKeys() {
    return orderBy == null ? List.of() : orderBy.keys();
  }

  public boolean isRanked() {
    return orderBy != null && orderBy.rank();
  }

  /** The subquery that the FROM clause reads, if it reads one. */
  public @Nullable Select fromSubquery() {
    return !sources.isEmpty() && sources.get(0).input() instanceof Expr.Subquery from
        ? from.select()
        : null;
  }
}
