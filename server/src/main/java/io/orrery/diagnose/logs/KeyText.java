package io.orrery.diagnose.logs;

import io.orrery.model.JsonString;
import io.orrery.model.Limits;
import io.orrery.model.RequestException;
import io.orrery.partition.PartitionKey;
import java.util.function.Consumer;

/** A partition key as the logs write it: a JSON array, such as {@code ["Contoso","Alice"]}. */
public final class KeyText {
  private KeyText() {}

  /** The key. Any other text is taken for a string that a query has drawn out of its array. */
  public static PartitionKey parse(String text) {
    try {
      PartitionKey key = PartitionKey.parse(text);
      return key.size() == 0 ? PartitionKey.of(new JsonString(text)) : key;
    } catch (RequestException notAnArray) {
      return PartitionKey.of(new JsonString(text));
    }
  }

  /** Passes on each prefix, shortest first, and then the key, without the cost of parsing it. */
  public static void forEachLevel(String text, Consumer<String> action) {
    boolean quoted = false;
    int levels = 1;
    int end = text.startsWith("[") && text.indexOf(',') > 0 ? text.length() : 0;
    for (int at = 0; at < end && levels < Limits.KEY_LEVELS; at++) {
      char next = text.charAt(at);
      if (next == '\\') {
        at++;
      } else if (next == '"') {
        quoted = !quoted;
      } else if (next == ',' && !quoted) {
        levels++;
        action.accept(text.substring(0, at) + "]");
      }
    }
    action.accept(text);
  }
}
