package io.orrery.model.search;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The type of a vector's elements. All of them are computed with as 32-bit floating point. */
public enum ElementType {
  FLOAT32(-Float.MAX_VALUE, Float.MAX_VALUE),
  FLOAT16(-65_504, 65_504),
  INT8(Byte.MIN_VALUE, Byte.MAX_VALUE),
  UINT8(0, 255);

  private final double min;
  private final double max;

  ElementType(double min, double max) {
    this.min = min;
    this.max = max;
  }

  public static Optional<ElementType> in(JsonObject json) {
    return Choices.read(json, "dataType", List.of(values()));
  }

  /** The vector in a value, or null unless it is an array of numbers in this type's range. */
  public float @Nullable [] vectorOf(JsonValue value) {
    if (!(value instanceof JsonArray array) || array.size() == 0) {
      return null;
    }
    var vector = new float[array.size()];
    for (int i = 0; i < vector.length; i++) {
      if (!(array.get(i) instanceof JsonNumber number
          && number.value() >= min
          && number.value() <= max)) {
        return null;
      }
      vector[i] = (float) number.value();
    }
    return vector;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
