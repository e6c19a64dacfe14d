package io.orrery.sql;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.RequestException;
import io.orrery.model.search.SearchPolicy;
import io.orrery.sql.binding.Binder;
import io.orrery.sql.eval.Program;
import io.orrery.sql.function.Aggregate;
import io.orrery.sql.function.Builtin;
import io.orrery.sql.function.Builtins;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.QueryParser;
import io.orrery.sql.syntax.Select;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A container's computed properties, checked. Two are equal if their definitions' texts are. */
public final class ComputedProperties {
  public static final ComputedProperties NONE = new ComputedProperties(Map.of(), Map.of());

  private static final int MAX_PROPERTIES = 20;
  private static final Set<String> RESERVED =
      Set.of("id", "_rid", "_self", "_etag", "_ts", "_attachments", "_lsn", "ttl");

  private final Map<String, String> texts;
  private final Map<String, Select> definitions;

  private ComputedProperties(Map<String, String> texts, Map<String, Select> definitions) {
    this.texts = texts;
    this.definitions = definitions;
  }

  /** Reads a container's {@code computedProperties}, each with a name and a query. */
  public static ComputedProperties parse(List<JsonObject> properties) {
    if (properties.size() > MAX_PROPERTIES) {
      throw Failure.BAD_REQUEST.because(
          "A container can have at most %d computed properties.", MAX_PROPERTIES);
    }
    Map<String, String> texts = new HashMap<>();
    Map<String, Select> definitions = new HashMap<>();
    for (JsonObject property : properties) {
      String name = property.requiredString("name");
      String text = property.requiredString("query");
      if (name.isEmpty() || RESERVED.contains(name) || texts.put(name, text) != null) {
        throw invalid(name, "its name is empty, reserved or used twice");
      }
      definitions.put(name, definition(name, text));
    }
    return new ComputedProperties(texts, definitions);
  }

  private static Select definition(String name, String text) {
    Select select = QueryParser.parse(text);
    List<Select.Source> from = select.sources();
    var bare = new Select(false, null, select.projection(), from, null, List.of(), null, null);
    if (!(select.projection() instanceof Select.Value value)
        || !select.equals(bare)
        || from.size() != 1
        || from.get(0).iterates()
        || !(from.get(0).input() instanceof Expr.Name)) {
      throw invalid(name, "its query must have the form SELECT VALUE expression FROM c");
    }
    if (!dependsOnItemAlone(value.expr())) {
      throw invalid(
          name,
          "it cannot use a subquery, parameter or aggregate, or a spatial, clock, random or"
              + " user-defined function");
    }
    Program.compile(select, Binder.bind(select, Map.of(), SearchPolicy.DEFAULT, Map.of()));
    return select;
  }

  private static boolean dependsOnItemAlone(Expr expr) {
    if (expr instanceof Expr.Call call) {
      boolean barred =
          Builtins.find(call.name())
              .filter(found -> !found.isDeterministic() || found.family() == Builtin.Family.SPATIAL)
              .isPresent();
      if (barred || call.isUdf() || Aggregate.of(call).isPresent()) {
        return false;
      }
    }
    for (Expr operand : expr.operands()) {
      if (!dependsOnItemAlone(operand)) {
        return false;
      }
    }
    return !(expr instanceof Expr.Subquery || expr instanceof Expr.Parameter);
  }

  private static RequestException invalid(String name, String reason) {
    return Failure.BAD_REQUEST.because(
        "The computed property '%s' is not valid: %s.", name, reason);
  }

  Map<String, Select> definitions() {
    return definitions;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ComputedProperties properties && texts.equals(properties.texts);
  }

  @Override
  public int hashCode() {
    return texts.hashCode();
  }
}
