package io.orrery.sql.binding;

import io.orrery.sql.syntax.Expr;
import org.jspecify.annotations.Nullable;

/**
 * The alias of a source.
 *
 * @param slot where its value is kept while the query runs; no two variables share one
 * @param path the place in the item that its values come from, if they come from one
 * @param definition the expression that a subquery selects for it, if it is simply that
 */
public record Variable(int slot, @Nullable ItemPath path, @Nullable Expr definition) {
  /** What the first name in the outermost FROM clause means. */
  public static final Variable ITEM = new Variable(0, ItemPath.ROOT, null);
}
