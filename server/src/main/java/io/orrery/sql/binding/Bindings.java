package io.orrery.sql.binding;

import static java.util.Objects.requireNonNull;

import io.orrery.model.PropertyPath;
import io.orrery.sql.function.CallSite;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Printer;
import io.orrery.sql.syntax.Select;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@link Binder} found out about the nodes of one syntax tree. Read-only once it returns. */
// Equal nodes in two places can mean different things, so the tables go by identity.
@SuppressWarnings("IdentityHashMapUsage")
public final class Bindings {
  final Map<Expr, Variable> references = new IdentityHashMap<>();
  final Map<Select.Source, Variable> declarations = new IdentityHashMap<>();
  final Map<Expr, ItemPath> paths = new IdentityHashMap<>();
  final Map<Expr, ItemPath> reads = new IdentityHashMap<>();
  final Map<Expr, Computed> computed = new IdentityHashMap<>();
  final Map<Expr, CallSite> sites = new IdentityHashMap<>();
  final Set<Expr> constants = Collections.newSetFromMap(new IdentityHashMap<>());
  final Map<Select, Expr> outputs = new IdentityHashMap<>();
  final Map<Select, List<Expr.Call>> aggregates = new IdentityHashMap<>();
  final Set<String> udfNames = new LinkedHashSet<>();
  int slotCount = 1;
  boolean readsItems;
  boolean returnsItem;

  /** A computed property, and the query that defines it. */
  public record Computed(String name, Select definition) {}

  Bindings() {}

  public Variable variable(Expr.Name name) {
    return requireNonNull(references.get(name));
  }

  public Variable variable(Select.Source source) {
    return requireNonNull(declarations.get(source));
  }

  /** The stored place in the item that an expression's values come from, if there is one. */
  public @Nullable ItemPath pathOf(Expr expr) {
    return paths.get(expr);
  }

  /** The property that an expression reads, if it is stored in the item and outside any array. */
  public Optional<PropertyPath> storedProperty(Expr expr) {
    return Optional.ofNullable(pathOf(expr))
        .filter(path -> path.isSingle() && !path.isRoot())
        .map(ItemPath::leadingProperties);
  }

  public CallSite site(Expr call) {
    return requireNonNull(sites.get(call));
  }

  /** Every call that compares vectors. */
  public List<Expr> vectorComparisons() {
    return sites.keySet().stream().filter(Scores::comparesVectors).toList();
  }

  public boolean isItem(Expr expr) {
    return ItemPath.ROOT.equals(paths.get(expr));
  }

  public @Nullable Computed computed(Expr expr) {
    return computed.get(expr);
  }

  /** Whether an expression depends on nothing but literals and parameters. */
  public boolean isConstant(Expr expr) {
    return constants.contains(expr);
  }

  /** The select list as one expression. */
  public Expr output(Select select) {
    return requireNonNull(outputs.get(select));
  }

  public List<Expr.Call> aggregates(Select select) {
    return aggregates.getOrDefault(select, List.of());
  }

  public boolean isGrouped(Select select) {
    return !select.groupBy().isEmpty() || !aggregates(select).isEmpty();
  }

  /** The FROM subquery of an outermost query, if it must see every item before it has a result. */
  public @Nullable Select innerStage(Select select) {
    Select from = select.fromSubquery();
    return from != null && (from.distinct() || isGrouped(from) || innerStage(from) != null)
        ? from
        : null;
  }

  /** The innermost stage, which is the one that reads the items. */
  public Select scanning(Select select) {
    Select inner = innerStage(select);
    return inner == null ? select : scanning(inner);
  }

  /** A text that two expressions share only if they compute the same from the same variables. */
  public String fingerprint(Expr expr) {
    return Printer.canonical(expr, name -> "$" + variable(name).slot());
  }

  /** The parts of the item that the query looks at, each with all that is below it. */
  public List<PropertyPath> reads() {
    return reads.values().stream().map(ItemPath::leadingProperties).toList();
  }

  public Set<String> udfNames() {
    return Collections.unmodifiableSet(udfNames);
  }

  public int slotCount() {
    return slotCount;
  }

  public boolean readsItems() {
    return readsItems;
  }

  /** Whether the output is the item, or an object that ends with it. */
  public boolean returnsItem() {
    return returnsItem;
  }
}
