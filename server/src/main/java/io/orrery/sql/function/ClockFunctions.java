package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonValue;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;

/** The functions that read the clock or draw a random number. */
final class ClockFunctions {
  private ClockFunctions() {}

  static void register(Builtins.Registrar functions) {
    functions.add("RAND", "", args -> JsonNumber.of(args.environment().context().random()));
    readers(functions, "", ClockFunctions::now);
    readers(functions, "Static", args -> utc(args.environment().start()));
    functions.add(
        "NOW", "string? integer?", args -> args.has(0) ? shifted(args, 1) : text(now(args)));
    functions.add("AGO", "string integer", args -> shifted(args, -1));
  }

  private static void readers(
      Builtins.Registrar functions, String suffix, Function<Arguments, LocalDateTime> clock) {
    functions.add("GetCurrentDateTime" + suffix, "", args -> text(clock.apply(args)));
    functions.add(
        "GetCurrentTimestamp" + suffix,
        "",
        args -> Dates.count(clock.apply(args), Dates.NANOS_PER_MILLI));
    functions.add(
        "GetCurrentTicks" + suffix,
        "",
        args -> Dates.count(clock.apply(args), Dates.NANOS_PER_TICK));
  }

  private static JsonValue shifted(Arguments args, int sign) {
    ChronoUnit unit = Dates.unit(args.string(0));
    return unit == null || !args.has(1)
        ? UNDEFINED
        : Dates.format(() -> now(args).plus(sign * args.integer(1), unit));
  }

  private static JsonValue text(LocalDateTime time) {
    return Dates.format(() -> time);
  }

  private static LocalDateTime now(Arguments args) {
    return utc(args.environment().context().now());
  }

  private static LocalDateTime utc(Instant instant) {
    return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }
}
