package io.orrery.api.call;

import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;

/** How many items a client wants on a page. Pages are bounded in bytes as well. */
final class PageSize {
  private static final int DEFAULT = 100;
  private static final int SERVER_CHOOSES = -1;
  private static final int SERVERS_CHOICE = 10_000;

  private PageSize() {}

  static int of(Headers headers) {
    int asked = headers.integer(Header.MAX_ITEM_COUNT).orElse(DEFAULT);
    if (asked < SERVER_CHOOSES) {
      throw Failure.BAD_REQUEST.because(
          "%s must be positive, or -1 to let the server choose.", Header.MAX_ITEM_COUNT.wireName());
    }
    // The Java SDK asks each range for zero items under TOP 0. A page must still make progress.
    return asked == SERVER_CHOOSES ? SERVERS_CHOICE : Math.max(1, asked);
  }
}
