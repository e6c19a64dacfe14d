package io.orrery.script;

import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import io.orrery.model.RequestException;
import io.orrery.script.sandbox.Message;
import org.jspecify.annotations.Nullable;

/**
 * How a stored procedure or a trigger ended.
 *
 * @param error what it threw; null if it ran to its end
 * @param requestBody the request's body as the script left it
 * @param responseBody undefined unless the script set one
 * @param log what it gave to {@code console.log}
 */
public record ScriptOutcome(
    @Nullable RequestException error, JsonValue requestBody, JsonValue responseBody, String log) {
  private static final int FIRST_RESERVED_SUBSTATUS = 1000;

  static ScriptOutcome of(Message last) {
    if (last.type() == Message.Type.FAILED) {
      return new ScriptOutcome(
          thrown(last.text()), JsonUndefined.UNDEFINED, JsonUndefined.UNDEFINED, "");
    }
    JsonObject json = Json.parseObject(last.text());
    RequestException error = json.object("error").map(ScriptOutcome::errorOf).orElse(null);
    if (error == null
        && json.get("response").isDefined()
        && Json.toBytes(json.get("response")).length > Limits.RESPONSE_BYTES) {
      error = Failure.TOO_LARGE.because("The script's response is longer than 4 MB.");
    }
    return new ScriptOutcome(
        error, json.get("request"), json.get("response"), json.requiredString("log"));
  }

  /**
   * An error's number becomes the sub-status, unless SDKs would read a meaning of theirs into it.
   */
  private static RequestException errorOf(JsonObject error) {
    RequestException failure = thrown(error.requiredString("text"));
    return error.get("number") instanceof JsonNumber number
            && number.longValue() > 0
            && number.longValue() < FIRST_RESERVED_SUBSTATUS
        ? failure.withSubstatus((int) number.longValue())
        : failure;
  }

  static RequestException thrown(String exception) {
    return Failure.SCRIPT_FAILED.because(
        "Encountered exception while executing function. Exception = %s", exception);
  }

  ScriptOutcome orThrow() {
    if (error != null) {
      throw error;
    }
    return this;
  }
}
