package io.orrery.script;

import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.scripts.ScriptKind;
import io.orrery.engine.scripts.StoredScript;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.script.sandbox.Message;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.function.QueryContext;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** What one page of a query needs to call the user-defined functions that it names. */
final class UserFunctions implements QueryContext {
  private final Clock clock;
  private final Lender lender;
  private final Map<String, StoredScript> functions = new HashMap<>();
  private final long session = ThreadLocalRandom.current().nextLong();

  /** Finds a sandbox for the length of one call. */
  interface Lender {
    Message with(Function<Sandbox, Message> call);
  }

  UserFunctions(Engine engine, Container container, BoundQuery query, Lender lender) {
    this.clock = engine.clock();
    this.lender = lender;
    for (String name : query.udfNames()) {
      engine
          .scripts()
          .find(container, ScriptKind.FUNCTION, name)
          .ifPresent(function -> functions.put(name, function));
      // Refused now, so that the answer does not depend on whether any item gets as far as the
      // call.
      function(name);
    }
  }

  private StoredScript function(String name) {
    StoredScript function = functions.get(name);
    if (function == null) {
      throw Failure.BAD_REQUEST.because("The user-defined function '%s' does not exist.", name);
    }
    return function;
  }

  @Override
  public Instant now() {
    return clock.instant();
  }

  /** As in Azure, a function is not called if any argument is undefined. */
  @Override
  public JsonValue callUdf(String name, List<JsonValue> arguments) {
    if (!arguments.stream().allMatch(JsonValue::isDefined)) {
      return JsonUndefined.UNDEFINED;
    }
    StoredScript function = function(name);
    String input = Json.toText(new JsonArray(arguments));
    var call = new Message(Message.Type.CALL, function.stamp().bareEtag(), session, input);
    Message last = lender.with(sandbox -> sandbox.perform(call, function::source, asked -> "null"));
    if (last.type() == Message.Type.FAILED) {
      throw ScriptOutcome.thrown(last.text() + " in udf." + name);
    }
    return last.text().isEmpty() ? JsonUndefined.UNDEFINED : Json.parse(last.text());
  }
}
