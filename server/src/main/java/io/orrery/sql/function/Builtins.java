package io.orrery.sql.function;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The registry of built-in scalar functions, whose names ignore case. */
public final class Builtins {
  private static final Map<String, Builtin> BY_NAME = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  static {
    MathFunctions.register(new Registrar(Builtin.Family.MATHEMATICS));
    StringFunctions.register(new Registrar(Builtin.Family.STRINGS));
    ArrayFunctions.register(new Registrar(Builtin.Family.ARRAYS));
    TypeFunctions.register(new Registrar(Builtin.Family.TYPES));
    DateFunctions.register(new Registrar(Builtin.Family.DATES));
    ClockFunctions.register(new Registrar(Builtin.Family.CLOCK_AND_RANDOM));
    SpatialFunctions.register(new Registrar(Builtin.Family.SPATIAL));
    VectorFunctions.register(new Registrar(Builtin.Family.VECTOR));
    FullTextFunctions.register(new Registrar(Builtin.Family.FULL_TEXT));
  }

  private Builtins() {}

  public static Optional<Builtin> find(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  /** Every function, in order of name. */
  public static List<Builtin> all() {
    return List.copyOf(BY_NAME.values());
  }

  /** Adds the functions of one family. */
  record Registrar(Builtin.Family family) {
    /** Adds a function under each of the names, which are separated by spaces. */
    void add(String names, String signature, Builtin.@Nullable Body body) {
      for (String name : names.split(" ", -1)) {
        BY_NAME.put(name, new Builtin(name, family, Signature.parse(signature), body));
      }
    }
  }
}
