package io.orrery.engine.access;

import io.orrery.partition.PartitionKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a permission allows.
 *
 * @param link the resource as its creator wrote it
 * @param containerRid so that a new container of the same name is not covered
 * @param child the type and id of one thing in the container, or empty for all of it
 * @param key the one logical partition that is covered, or null for all
 */
public record Grant(
    boolean writes,
    String link,
    String containerRid,
    List<String> child,
    @Nullable PartitionKey key) {
  public boolean coversWholeContainer() {
    return child.isEmpty() && key == null;
  }
}
