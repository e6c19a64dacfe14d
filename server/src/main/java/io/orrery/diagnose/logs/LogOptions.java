package io.orrery.diagnose.logs;

import io.orrery.files.ReadOptions;
import org.jspecify.annotations.Nullable;

/**
 * What a user can say about exports that are ambiguous.
 *
 * @param dateOrder how to read 1/2/2027; null to infer it
 * @param decimalPoint whether one and a half is written 1.5, whatever the separator suggests
 */
public record LogOptions(ReadOptions files, @Nullable DateOrder dateOrder, boolean decimalPoint) {
  public static final LogOptions DEFAULT = new LogOptions(ReadOptions.DEFAULT, null, false);

  /** Whether the day or the month comes first. */
  public enum DateOrder {
    DMY,
    MDY
  }
}
