package io.orrery.sql.binding;

import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.SqlError;
import org.jspecify.annotations.Nullable;

/** The aliases in sight, innermost first. */
record Scope(String alias, Variable variable, @Nullable Scope outer) {
  static final Scope EMPTY = new Scope("", Variable.ITEM, null);

  Scope with(String name, Variable declared) {
    return new Scope(name, declared, this);
  }

  Variable resolve(Expr.Name name) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      if (scope.alias.equals(name.name())) {
        return scope.variable;
      }
    }
    throw SqlError.UNKNOWN_NAME.at(
        name.span(), "Identifier '%s' could not be resolved.", name.name());
  }
}
