package io.orrery.engine.catalog;

import io.orrery.model.Failure;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.RequestException;
import io.orrery.model.SystemProperties;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.SqlQuery;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.QueryParser;
import io.orrery.sql.syntax.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What makes a container a global secondary index: its source, and which properties it takes.
 *
 * @param source the name of a container in the same database
 * @param columns empty for {@code SELECT *}
 */
public record SecondaryIndex(String source, String query, List<PropertyPath> columns) {
  /** Newer SDKs use the second name, and send both. */
  private static final List<String> PROPERTIES =
      List.of("materializedViewDefinition", "globalSecondaryIndexDefinition");

  private static final String SOURCE_ID = "_id";

  /** The index that a container's JSON defines, if it defines one. */
  static @Nullable SecondaryIndex of(JsonObject container) {
    JsonObject json = jsonIn(container).orElse(null);
    if (json == null) {
      return null;
    }
    String query = json.requiredString("definition");
    return new SecondaryIndex(json.requiredString("sourceCollectionId"), query, columns(query));
  }

  private static Optional<JsonObject> jsonIn(JsonObject container) {
    return PROPERTIES.stream().flatMap(name -> container.object(name).stream()).findFirst();
  }

  private static List<PropertyPath> columns(String query) {
    BoundQuery.of(SqlQuery.of(query)); // For its errors, such as a misspelt alias.
    Select select = QueryParser.parse(query);
    var plain =
        new Select(false, null, select.projection(), select.sources(), null, List.of(), null, null);
    if (!select.equals(plain)
        || select.sources().size() != 1
        || select.sources().get(0).iterates()
        || !(select.sources().get(0).input() instanceof Expr.Name)
        || select.projection() instanceof Select.Value) {
      throw tooRich();
    }
    if (!(select.projection() instanceof Select.Columns list)) {
      return List.of();
    }
    List<PropertyPath> paths = new ArrayList<>();
    Set<String> names = new HashSet<>(SystemProperties.NAMES);
    names.add("id");
    for (Select.Column column : list.columns()) {
      PropertyPath path = pathOf(column.expr());
      if (column.alias() != null || path.names().isEmpty()) {
        throw tooRich();
      }
      if (!names.add(nameOf(path))) {
        throw Failure.BAD_REQUEST.because(
            "The index cannot take %s: its items already have a property named '%s'.",
            path, nameOf(path));
      }
      paths.add(path);
    }
    return List.copyOf(paths);
  }

  private static PropertyPath pathOf(Expr expr) {
    if (expr instanceof Expr.Name) {
      return PropertyPath.of();
    }
    if (expr instanceof Expr.Member member
        && member.key() instanceof Expr.Literal literal
        && literal.value() instanceof JsonString name) {
      return pathOf(member.target()).child(name.value());
    }
    throw tooRich();
  }

  private static RequestException tooRich() {
    return Failure.BAD_REQUEST.because(
        "A secondary index is defined by SELECT * FROM c, or by a list of properties such as"
            + " SELECT c.id, c.address.city FROM c. It can have no alias, function or other"
            + " clause.");
  }

  private static String nameOf(PropertyPath column) {
    return column.equals(PropertyPath.ID) ? SOURCE_ID : column.lastName();
  }

  /** Refuses settings under which the index could not hold one item for each of its source's. */
  void checkFits(ContainerDefinition index) {
    if (index.itemsCanExpire() || !index.uniqueKeys().keys().isEmpty()) {
      throw Failure.BAD_REQUEST.because(
          "A secondary index cannot have a time to live or unique keys: it follows its source.");
    }
    List<String> names = columns.stream().map(SecondaryIndex::nameOf).toList();
    for (PropertyPath level : index.key().paths()) {
      String first = level.names().get(0);
      if (!names.isEmpty() && !names.contains(first) && !first.equals("id")) {
        throw Failure.BAD_REQUEST.because(
            "The index's items would have nothing at the key path %s. They have: %s.",
            level, String.join(", ", names));
      }
    }
  }

  /** The index's item for an item of the source. */
  public JsonObject project(JsonObject item, String id) {
    if (columns.isEmpty()) {
      return item.toBuilder().put(SOURCE_ID, item.get("id")).put("id", id).build();
    }
    JsonObject.Builder projected = JsonObject.builder().put("id", id);
    for (PropertyPath column : columns) {
      JsonValue value = column.valueIn(item);
      projected.put(nameOf(column), value.isDefined() ? value : JsonNull.NULL);
    }
    return projected.build();
  }

  /** The definition of this index as clients read it, while it is being built or afterwards. */
  public ContainerDefinition describe(ContainerDefinition index, String sourceRid, boolean built) {
    JsonObject json =
        JsonObject.builder()
            .put("sourceCollectionId", source)
            .put("sourceCollectionRid", sourceRid)
            .put("definition", query)
            .put("status", built ? "Active" : "InitialBuildAfterCreate")
            .build();
    return ContainerDefinition.parse(with(index.json(), json));
  }

  /** A container's JSON without whatever makes it an index. */
  public static JsonObject removedFrom(JsonObject container) {
    return with(container, JsonUndefined.UNDEFINED);
  }

  /** The JSON that a replace sends, which may leave the index out but cannot change it. */
  static JsonObject keptIn(JsonObject given, ContainerDefinition current) {
    SecondaryIndex asked = of(given);
    if (asked != null && !asked.equals(current.secondaryIndex())) {
      throw Failure.BAD_REQUEST.because(
          "The source and definition of a secondary index are fixed when it is created.");
    }
    return jsonIn(current.json()).map(json -> with(given, json)).orElse(given);
  }

  private static JsonObject with(JsonObject container, JsonValue index) {
    JsonObject.Builder json = container.toBuilder();
    PROPERTIES.forEach(name -> json.put(name, index));
    return json.build();
  }

  /** The source of a new index. */
  Container sourceIn(Database database) {
    Container found =
        database.container(source).orElseThrow(() -> Container.notFound(database.name(), source));
    if (found.definition().secondaryIndex() != null) {
      throw Failure.BAD_REQUEST.because(
          "'%s' is itself a secondary index. Define the new one on its source.", source);
    }
    return found;
  }
}
