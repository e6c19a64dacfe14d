package io.orrery.sql;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.orrery.model.JsonValue;
import io.orrery.sql.analysis.ItemReader;
import io.orrery.sql.binding.Binder;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.eval.Program;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.QueryParser;
import io.orrery.sql.syntax.Select;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** All that follows from a query's text, shared by every request that sends that text. */
record CompiledQuery(
    Select select,
    Bindings bindings,
    Program program,
    ItemReader reader,
    List<Expr> vectorComparisons) {
  /** A compiled query takes up to about 100 bytes for each character of its text. */
  private static final int MAX_CACHED_CHARS = 1 << 20;

  private static final int ENTRY_OVERHEAD_CHARS = 64;

  /** In {@code c[@name]} the value decides which path is read, so it is part of the text. */
  private static final Pattern PATH_PARAMETER = Pattern.compile("\\[\\s*+(@\\w++)\\s*+]");

  private static final Cache<Key, CompiledQuery> CACHE =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_CACHED_CHARS)
          .weigher((Key key, CompiledQuery query) -> key.weight())
          .build();

  private record Key(String text, QuerySchema schema, Map<String, JsonValue> pathValues) {
    int weight() {
      return ENTRY_OVERHEAD_CHARS + text.length() + pathValues.toString().length();
    }
  }

  static CompiledQuery of(SqlQuery query, QuerySchema schema) {
    return CACHE.get(new Key(query.text(), schema, pathValues(query)), CompiledQuery::compile);
  }

  private static Map<String, JsonValue> pathValues(SqlQuery query) {
    if (query.parameters().isEmpty() || query.text().indexOf('[') < 0) {
      return Map.of();
    }
    Map<String, JsonValue> values = new HashMap<>();
    Matcher matcher = PATH_PARAMETER.matcher(query.text());
    while (matcher.find()) {
      values.put(matcher.group(1), query.parameters().getOrDefault(matcher.group(1), UNDEFINED));
    }
    return values;
  }

  private static CompiledQuery compile(Key key) {
    Select select = QueryParser.parse(key.text());
    Bindings bindings =
        Binder.bind(
            select, key.schema().computed().definitions(), key.schema().search(), key.pathValues());
    return new CompiledQuery(
        select,
        bindings,
        Program.compile(select, bindings),
        ItemReader.of(bindings.reads()),
        bindings.vectorComparisons());
  }
}
