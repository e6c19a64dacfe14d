package io.orrery.sql.syntax;

import io.orrery.model.JsonValue;
import java.util.List;
import java.util.stream.Stream;

/** A scalar expression. {@code NOT IN}, {@code NOT LIKE} and {@code NOT BETWEEN} are a NOT. */
public sealed interface Expr {
  <T> T accept(Visitor<T> visitor);

  /** The expressions directly inside this one, not counting those in a subquery. */
  default List<Expr> operands() {
    return List.of();
  }

  /** Whether this is a call of the named built-in function. */
  default boolean calls(String function) {
    return this instanceof Call call && !call.isUdf() && call.name().equalsIgnoreCase(function);
  }

  /** One method for each kind of expression. */
  interface Visitor<T> {
    T literal(Literal literal);

    T parameter(Parameter parameter);

    T name(Name name);

    T member(Member member);

    T unary(Unary unary);

    T binary(Binary binary);

    T logical(Logical logical);

    T conditional(Conditional conditional);

    T in(In in);

    T between(Between between);

    T like(Like like);

    T array(ArrayOf array);

    T object(ObjectOf object);

    T call(Call call);

    T subquery(Subquery subquery);
  }

  record Literal(JsonValue value) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.literal(this);
    }
  }

  /** A parameter, whose name includes the {@code @}. */
  record Parameter(String name) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.parameter(this);
    }
  }

  record Name(String name, Span span) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.name(this);
    }
  }

  /** {@code target.key} or {@code target[key]}. */
  record Member(Expr target, Expr key, boolean dotted, Span span) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.member(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(target, key);
    }
  }

  record Unary(Operator operator, Expr operand) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.unary(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }
  }

  record Binary(Operator operator, Expr left, Expr right) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.binary(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(left, right);
    }
  }

  /** A whole chain of AND or of OR. */
  record Logical(boolean isAnd, List<Expr> operands) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.logical(this);
    }
  }

  record Conditional(Expr condition, Expr then, Expr otherwise) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.conditional(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(condition, then, otherwise);
    }
  }

  record In(Expr value, List<Expr> candidates) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.in(this);
    }

    @Override
    public List<Expr> operands() {
      return Stream.concat(Stream.of(value), candidates.stream()).toList();
    }
  }

  record Between(Expr value, Expr low, Expr high) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.between(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(value, low, high);
    }
  }

  /** The escape is one character, or empty if there is none. */
  record Like(Expr value, Expr pattern, String escape) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.like(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(value, pattern);
    }
  }

  record ArrayOf(List<Expr> operands) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.array(this);
    }
  }

  record ObjectOf(List<String> names, List<Expr> operands, Span span) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.object(this);
    }
  }

  record Call(String name, boolean isUdf, List<Expr> operands, Span span) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.call(this);
    }
  }

  record Subquery(Use use, Select select) implements Expr {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.subquery(this);
    }
  }

  /** How a subquery's rows become one value. */
  enum Use {
    SCALAR,
    EXISTS,
    ARRAY,
    ALL,
    FIRST,
    LAST
  }
}
