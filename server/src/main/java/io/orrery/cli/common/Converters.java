package io.orrery.cli.common;

import io.orrery.client.ContainerName;
import io.orrery.model.PropertyPath;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.AccountKey;
import io.orrery.partition.KeyDefinition;
import java.util.Arrays;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** The types, beyond picocli's own, that any command's options and parameters may have. */
public final class Converters {
  private Converters() {}

  static void registerOn(CommandLine line) {
    register(line, ContainerName.class, ContainerName::parse);
    register(line, KeyDefinition.class, Converters::keyDefinition);
    register(line, AccountKey.class, Converters::accountKey);
  }

  private static <T> void register(CommandLine line, Class<T> type, Function<String, T> parser) {
    line.registerConverter(
        type,
        text -> {
          try {
            return parser.apply(text);
          } catch (IllegalArgumentException | RequestException e) {
            throw new TypeConversionException(e.getMessage());
          }
        });
  }

  /** Reads {@code /a,/b}. A name that holds a comma needs quotes. */
  public static KeyDefinition keyDefinition(String text) {
    if (text.matches("[^\"']*,(?!\\s*/).*")) {
      throw new IllegalArgumentException("write the levels of a key as /first,/second");
    }
    String[] paths = text.strip().split("\\s*,\\s*(?=/)", -1);
    return KeyDefinition.of(Arrays.stream(paths).map(PropertyPath::parse).toList());
  }

  private static AccountKey accountKey(String text) {
    try {
      return AccountKey.parse(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("an account key is written in base64", e);
    }
  }
}
