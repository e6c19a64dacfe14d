package io.orrery.workload.recording;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.RequestException;
import io.orrery.partition.KeyDefinition;
import io.orrery.sql.SqlQuery;
import io.orrery.sql.binding.Aliases;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Printer;
import io.orrery.sql.syntax.QueryParser;
import io.orrery.sql.syntax.Select;
import io.orrery.workload.Action;
import io.orrery.workload.Operation;
import io.orrery.workload.traffic.ParameterUse;
import io.orrery.workload.traffic.QueryTemplate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The queries of one shape: how many there were, and which of their literals varied. */
final class QueryLog {
  private static final int NAME_CHARS = 70;
  private static final int MAX_PARAMETER_CHARS = 2000;

  private final Map<String, JsonValue> parameters = new LinkedHashMap<>();
  private final QueryText text;
  private final int keyLevels;
  private final BitSet varied = new BitSet();
  private double count;

  record Shape(List<String> between, int keyLevels) {}

  QueryLog(SqlQuery first, QueryText text, int keyLevels) {
    this.text = text;
    this.keyLevels = keyLevels;
    int room = MAX_PARAMETER_CHARS;
    for (Map.Entry<String, JsonValue> parameter : first.parameters().entrySet()) {
      room -= parameter.getKey().length() + parameter.getValue().toString().length();
      if (room >= 0 && parameter.getValue().isDefined()) {
        parameters.put(parameter.getKey(), parameter.getValue());
      }
    }
  }

  void add(QueryText other, double share) {
    count += share;
    for (int index = 0; index < text.literals().size(); index++) {
      if (!text.literals().get(index).equals(other.literals().get(index))) {
        varied.set(index);
      }
    }
  }

  Portion.Queries toPortion() {
    JsonObject first = new SqlQuery(text.with(index -> false), parameters).toJson();
    return new Portion.Queries(first, keyLevels, varied.stream().boxed().toList(), count);
  }

  void absorb(QueryText first, Portion.Queries others) {
    add(first, others.count());
    others.varied().forEach(varied::set);
  }

  double count() {
    return count;
  }

  void halve() {
    count /= 2;
  }

  Operation toOperation(KeyDefinition key) {
    SqlQuery query;
    try {
      query =
          QueryTemplate.withoutDrawnValues(
              new SqlQuery(confined(generalised(key), key), parameters));
    } catch (RequestException needsItsContainer) {
      query = new SqlQuery(text.with(index -> false), parameters);
    }
    return new Operation(name(query.text()), count, new Action.Query(query));
  }

  /** SDKs wrap a query's select list, so its filter is what tells it from others. */
  private static String name(String query) {
    String plain = query.replaceAll("\\s+", " ").strip();
    int where = plain.toUpperCase(Locale.ROOT).indexOf(" WHERE ");
    return StringUtils.abbreviate(
        plain.length() > NAME_CHARS && where > 0 ? plain.substring(where + 1) : plain, NAME_CHARS);
  }

  /**
   * Literals that varied become parameters. So does a key or an id: tests use few, and production
   * many.
   */
  private String generalised(KeyDefinition key) {
    Map<String, Optional<ParameterUse>> uses;
    try {
      uses = ParameterUse.in(new SqlQuery(text.with(this::canBeParameter), parameters));
    } catch (RequestException literalRequired) {
      return text.with(index -> false);
    }
    return text.with(
        index ->
            uses.getOrDefault(QueryText.parameter(index), Optional.empty())
                .map(use -> use.path().leadingProperties())
                .filter(
                    path ->
                        varied.get(index)
                            || path.equals(PropertyPath.ID)
                            || key.paths().contains(path))
                .isPresent());
  }

  /** Not the name in an object, nor a part of a pattern's ESCAPE. */
  private boolean canBeParameter(int literal) {
    return !text.between().get(literal + 1).stripLeading().startsWith(":")
        && !text.between().get(literal).strip().toUpperCase(Locale.ROOT).endsWith("ESCAPE");
  }

  /**
   * A key that was given beside the query must move into its filter to mean the same under another.
   */
  private String confined(String query, KeyDefinition key) {
    Select select = QueryParser.parse(query);
    if (keyLevels == 0
        || select.sources().isEmpty()
        || select.sources().get(0).iterates()
        || select.fromSubquery() != null) {
      return query;
    }
    Set<PropertyPath> fixed = new HashSet<>();
    ParameterUse.in(new SqlQuery(query, parameters))
        .values()
        .forEach(
            use ->
                use.filter(each -> !each.isBound())
                    .ifPresent(each -> fixed.add(each.path().leadingProperties())));
    String alias = Objects.requireNonNullElse(Aliases.of(select.sources().get(0)), "c");
    List<Expr> terms = new ArrayList<>();
    for (int level = 0; level < keyLevels; level++) {
      if (!fixed.contains(key.paths().get(level))) {
        String term =
            QueryTemplate.reference(alias, key.paths().get(level)) + " = @keyLevel" + (level + 1);
        terms.add(
            Objects.requireNonNull(QueryParser.parse("SELECT * FROM c WHERE " + term).where()));
      }
    }
    if (terms.isEmpty()) {
      return query;
    }
    Stream.ofNullable(select.where()).forEach(terms::add);
    Expr where = terms.size() == 1 ? terms.get(0) : new Expr.Logical(true, terms);
    return Printer.print(
        new Select(
            select.distinct(),
            select.top(),
            select.projection(),
            select.sources(),
            where,
            select.groupBy(),
            select.orderBy(),
            select.window()));
  }
}
