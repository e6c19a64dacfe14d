package io.orrery.sql.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.Json;
import io.orrery.model.JsonString;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Span;
import java.nio.ByteBuffer;

/** Makes the result of a query that returns the whole item from the item's stored bytes. */
interface WholeItem {
  byte[] around(byte[] storedItem, Frame frame);

  /** For an output that is the item, or an object whose last property is. */
  static WholeItem of(Expr output, ExprCompiler exprs) {
    if (!(output instanceof Expr.ObjectOf object)) {
      return (storedItem, frame) -> storedItem;
    }
    int last = object.names().size() - 1;
    Evaluator others =
        exprs.object(
            new Expr.ObjectOf(
                object.names().subList(0, last), object.operands().subList(0, last), Span.NONE));
    byte[] label = (new JsonString(object.names().get(last)) + ":").getBytes(UTF_8);
    return (storedItem, frame) -> splice(Json.toBytes(others.evaluate(frame)), label, storedItem);
  }

  private static byte[] splice(byte[] object, byte[] label, byte[] value) {
    int comma = object.length > "{}".length() ? 1 : 0;
    ByteBuffer result = ByteBuffer.allocate(object.length + comma + label.length + value.length);
    result.put(object, 0, object.length - 1);
    if (comma > 0) {
      result.put((byte) ',');
    }
    return result.put(label).put(value).put((byte) '}').array();
  }
}
