package io.orrery.sql.eval;

import io.orrery.sql.binding.Bindings;
import io.orrery.sql.binding.Variable;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Printer;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.SqlError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a grouped select list can see: its keys and aggregates, which lie in adjacent slots. */
final class GroupScope {
  private final Bindings bindings;
  private final @Nullable GroupScope outer;
  private final int firstSlot;
  private final Map<String, Integer> keySlots = new HashMap<>();
  private final IdentityHashMap<Expr, Integer> aggregateSlots = new IdentityHashMap<>();
  private final Set<Integer> hiddenSlots = new HashSet<>();

  GroupScope(Select select, Compiler compiler, @Nullable GroupScope outer) {
    this.bindings = compiler.bindings();
    this.outer = outer;
    this.firstSlot = compiler.slotCount();
    for (Expr key : select.groupBy()) {
      keySlots.put(bindings.fingerprint(key), compiler.newSlot());
    }
    for (Expr.Call call : bindings.aggregates(select)) {
      aggregateSlots.put(call, compiler.newSlot());
    }
    for (Select.Source source : select.sources()) {
      hiddenSlots.add(bindings.variable(source).slot());
    }
  }

  int firstSlot() {
    return firstSlot;
  }

  /** The slot of an expression that is a key or an aggregate. */
  @Nullable Integer slotOf(Expr expr) {
    Integer slot = aggregateSlots.get(expr);
    if (slot == null && !keySlots.isEmpty()) {
      slot = keySlots.get(bindings.fingerprint(expr));
    }
    return slot == null && outer != null ? outer.slotOf(expr) : slot;
  }

  /**
   * Refuses a path, itself no key, that starts at a variable of the rows and leads through none.
   */
  void checkVisible(Expr path) {
    Expr root = path;
    while (root instanceof Expr.Member member) {
      root = member.target();
      if (slotOf(root) != null) {
        return;
      }
    }
    if (root instanceof Expr.Name name && hides(bindings.variable(name))) {
      throw SqlError.NOT_GROUPED.at(
          path instanceof Expr.Member member ? member.span() : name.span(),
          "Property reference '%s' is invalid in the select list because it is not contained in"
              + " either an aggregate function or the GROUP BY clause.",
          Printer.print(path));
    }
  }

  private boolean hides(Variable variable) {
    return hiddenSlots.contains(variable.slot()) || (outer != null && outer.hides(variable));
  }
}
