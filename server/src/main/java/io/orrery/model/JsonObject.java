package io.orrery.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An object, whose properties keep the order in which they were added.
 *
 * <p>The typed getters read what a user sent: an absent or null property is empty, and one of
 * another type is a 400 that names it.
 */
public final class JsonObject implements JsonValue {
  public static final JsonObject EMPTY = builder().build();

  private final Map<String, JsonValue> members;

  private JsonObject(Map<String, JsonValue> members) {
    this.members = members;
  }

  public static Builder builder() {
    return new Builder(new LinkedHashMap<>());
  }

  public static JsonObject of(String name, JsonValue value) {
    return builder().put(name, value).build();
  }

  public Builder toBuilder() {
    return new Builder(new LinkedHashMap<>(members));
  }

  public Map<String, JsonValue> members() {
    return Collections.unmodifiableMap(members);
  }

  /** As {@link #members}, without a wrapper for each. The caller must not change them. */
  Set<Map.Entry<String, JsonValue>> entries() {
    return members.entrySet();
  }

  public int size() {
    return members.size();
  }

  @Override
  public JsonValue get(String name) {
    return members.getOrDefault(name, JsonUndefined.UNDEFINED);
  }

  public Optional<String> string(String name) {
    return typed(name, JsonString.class, "a string").map(JsonString::value);
  }

  public String requiredString(String name) {
    return string(name).orElseThrow(() -> wrongType(name, "given, as a string"));
  }

  public Optional<Boolean> bool(String name) {
    return typed(name, JsonBoolean.class, "true or false").map(JsonBoolean::isTrue);
  }

  public Optional<Long> integer(String name) {
    Optional<JsonNumber> number = typed(name, JsonNumber.class, "a whole number");
    if (number.isPresent() && !number.get().isLong()) {
      throw wrongType(name, "a whole number");
    }
    return number.map(JsonNumber::longValue);
  }

  public Optional<JsonObject> object(String name) {
    return typed(name, JsonObject.class, "an object");
  }

  /** The elements of an array property; none if it is absent. */
  public List<JsonValue> array(String name) {
    return typed(name, JsonArray.class, "an array").orElse(JsonArray.EMPTY).elements();
  }

  public List<JsonObject> objects(String name) {
    return elements(name, JsonObject.class, "an array of objects");
  }

  public List<String> strings(String name) {
    return elements(name, JsonString.class, "an array of strings").stream()
        .map(JsonString::value)
        .toList();
  }

  private <T> List<T> elements(String name, Class<T> type, String expected) {
    List<JsonValue> elements = array(name);
    if (!elements.stream().allMatch(type::isInstance)) {
      throw wrongType(name, expected);
    }
    return elements.stream().map(type::cast).toList();
  }

  private <T> Optional<T> typed(String name, Class<T> type, String expected) {
    JsonValue value = get(name);
    if (!value.isDefined() || value == JsonNull.NULL) {
      return Optional.empty();
    }
    if (!type.isInstance(value)) {
      throw wrongType(name, expected);
    }
    return Optional.of(type.cast(value));
  }

  private static RequestException wrongType(String name, String expected) {
    return Failure.BAD_REQUEST.because("The property '%s' must be %s.", name, expected);
  }

  @Override
  public JsonType type() {
    return JsonType.OBJECT;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof JsonObject object && members.equals(object.members);
  }

  @Override
  public int hashCode() {
    return members.hashCode();
  }

  @Override
  public String toString() {
    return Json.toText(this);
  }

  /** Builds one object. The object takes over the builder's storage, so do not use it again. */
  public static final class Builder {
    private final Map<String, JsonValue> members;

    private Builder(Map<String, JsonValue> members) {
      this.members = members;
    }

    /** Sets a property, or removes it if the value is undefined. */
    public Builder put(String name, JsonValue value) {
      if (!value.isDefined()) {
        return remove(name);
      }
      members.put(name, value);
      return this;
    }

    public Builder put(String name, String value) {
      return put(name, new JsonString(value));
    }

    public Builder put(String name, long value) {
      return put(name, JsonNumber.of(value));
    }

    public Builder put(String name, double value) {
      return put(name, JsonNumber.of(value));
    }

    public Builder put(String name, boolean value) {
      return put(name, JsonBoolean.of(value));
    }

    public Builder putAll(JsonObject other) {
      members.putAll(other.members);
      return this;
    }

    public Builder remove(String name) {
      members.remove(name);
      return this;
    }

    public JsonObject build() {
      return new JsonObject(members);
    }
  }
}
