package io.orrery.sql;

import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A query as a client sends it. Parameter names include their {@code @}. */
public record SqlQuery(String text, Map<String, JsonValue> parameters) {
  public SqlQuery {
    parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
  }

  public static SqlQuery of(String text) {
    return new SqlQuery(text, Map.of());
  }

  /** Reads {@code {"query": ..., "parameters": [{"name": ..., "value": ...}]}}. */
  public static SqlQuery fromJson(JsonObject body) {
    Map<String, JsonValue> parameters = new LinkedHashMap<>();
    for (JsonObject parameter : body.objects("parameters")) {
      String name = parameter.requiredString("name");
      if (!name.startsWith("@")) {
        throw Failure.BAD_REQUEST.because("The parameter name '%s' must start with @.", name);
      }
      if (parameters.put(name, parameter.get("value")) != null) {
        throw Failure.BAD_REQUEST.because("The parameter '%s' is given more than once.", name);
      }
    }
    return new SqlQuery(body.requiredString("query"), parameters);
  }

  public JsonObject toJson() {
    List<JsonValue> list = new ArrayList<>();
    parameters.forEach(
        (name, value) ->
            list.add(JsonObject.builder().put("name", name).put("value", value).build()));
    return JsonObject.builder().put("query", text).put("parameters", new JsonArray(list)).build();
  }
}
