package io.orrery.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a user can say about files that are ambiguous. All but the encoding concern CSV.
 *
 * @param encoding that of files without a byte order mark
 * @param separator what separates cells; null to infer it
 * @param headerLine the line that names the columns; null to infer it
 * @param textColumns columns that stay text whatever they hold; {@code *} names all
 * @param numberColumns columns that become numbers, even at the cost of leading zeros
 * @param decimalComma whether one and a half is written 1,5
 */
public record ReadOptions(
    Charset encoding,
    @Nullable Character separator,
    @Nullable Integer headerLine,
    Set<String> textColumns,
    Set<String> numberColumns,
    boolean decimalComma) {

  public static final ReadOptions DEFAULT =
      new ReadOptions(UTF_8, null, null, Set.of(), Set.of(), false);
}
