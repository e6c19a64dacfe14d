package io.orrery.api.query;

import io.orrery.engine.query.Position;
import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.ResourceId;
import io.orrery.sql.BoundQuery;
import java.util.List;
import java.util.Optional;

/** Reads the place at which the .NET SDK resumes one range of an ORDER BY. */
final class ResumeFilter {
  private ResumeFilter() {}

  static Position parse(JsonObject filter, BoundQuery query) {
    List<JsonValue> keys = filter.array("value").stream().map(ResumeFilter::key).toList();
    if (!query.isOrdered() || keys.size() != query.sortDirections().size()) {
      throw Failure.BAD_REQUEST.because("A resumeFilter needs one value for each ORDER BY key.");
    }
    boolean exclude = filter.bool("exclude").orElse(false);
    boolean descending = query.sortDirections().get(0);
    Optional<String> rid = filter.string("rid");
    if (rid.isEmpty()) {
      return Position.beside(keys, descending, exclude);
    }
    long number =
        ResourceId.childNumber(rid.get())
            .orElseThrow(
                () -> Failure.BAD_REQUEST.because("'%s' is not the _rid of an item.", rid.get()));
    int step = descending ? -1 : 1;
    return new Position(keys, exclude ? number + step : number, 0);
  }

  /** An empty array stands for undefined, and an object describes an array or an object. */
  private static JsonValue key(JsonValue sent) {
    if (sent instanceof JsonObject described) {
      return described.string("type").orElse("").equals("array")
          ? JsonArray.EMPTY
          : JsonObject.EMPTY;
    }
    return sent instanceof JsonArray ? JsonUndefined.UNDEFINED : sent;
  }
}
