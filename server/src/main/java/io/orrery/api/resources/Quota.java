package io.orrery.api.resources;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Layout;
import io.orrery.engine.format.Size;
import io.orrery.model.Limits;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;

/** The headers in which SDKs read a container's size and its room. Bytes count at their scale. */
final class Quota {
  private static final long KILOBYTE = 1024;

  private Quota() {}

  static void addTo(Headers headers, Container container) {
    Layout layout = container.layout();
    Size size = layout.size();
    long room = layout.partitions().size() * Limits.PHYSICAL_PARTITION_BYTES;
    // Queries follow a new indexing policy at once, so there is never anything to wait for.
    headers.set(Header.INDEX_PROGRESS, 100);
    headers.set(Header.RESOURCE_QUOTA, figures(room, -1));
    headers.set(
        Header.RESOURCE_USAGE, figures(layout.state().scale().bytes(size.bytes()), size.items()));
  }

  private static String figures(long bytes, long items) {
    long kilobytes = (bytes + KILOBYTE - 1) / KILOBYTE;
    return ("documentSize=" + kilobytes / KILOBYTE)
        + (";documentsSize=" + kilobytes)
        + (";documentsCount=" + items)
        + (";collectionSize=" + kilobytes + ";");
  }
}
