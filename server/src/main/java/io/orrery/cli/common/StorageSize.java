package io.orrery.cli.common;

import io.orrery.model.Limits;
import io.orrery.workload.Amount;
import java.util.Locale;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.math.NumberUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a container's size into bytes. A number without a unit is gigabytes. */
public final class StorageSize implements ITypeConverter<Long> {
  private static final long MAX_BYTES = 1000 * FileUtils.ONE_TB;

  @Override
  public Long convert(String text) {
    double bytes =
        text.toUpperCase(Locale.ROOT).endsWith("B")
            ? Amount.parse(text)
            : NumberUtils.toDouble(text, Double.NaN) * Limits.GIGABYTE;
    if (!(bytes >= 0 && bytes <= MAX_BYTES)) {
      throw new TypeConversionException("write a size such as 200GB or 1.5TB, up to 1000TB");
    }
    return Math.round(bytes);
  }
}
