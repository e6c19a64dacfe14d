package io.orrery.workload;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.workload.sample.Column;
import io.orrery.workload.sample.Sample;
import org.jspecify.annotations.Nullable;

/**
 * What is true of a path in production, which a sample may hide. A null component was not stated.
 *
 * @param largest the share of the data, from 0 to 1, that its largest value holds
 * @param value which value that is; undefined for the largest in the sample
 * @param current whether new items all take its latest value, as with the day of an event
 */
public record PathSize(
    PropertyPath path,
    @Nullable Long distinct,
    @Nullable Double largest,
    JsonValue value,
    @Nullable Boolean current) {
  public PathSize(PropertyPath path, @Nullable Long distinct, @Nullable Double largest) {
    this(path, distinct, largest, UNDEFINED, null);
  }

  /** The value in a sample that stands for the path's largest in production. */
  public JsonValue largestIn(Sample sample) {
    Column column = sample.column(path);
    JsonValue named = column.meantBy(value);
    return column.count(named) > 0 ? named : column.commonest();
  }
}
