package io.orrery.model.protocol;

/** The path in a Direct mode address. Clients send it back with each request. */
public final class ReplicaPath {
  /** The id of the range that holds databases and containers. */
  public static final String MASTER = "M";

  private static final String BEFORE_RANGE = "/partitions/";

  private ReplicaPath() {}

  public static String of(String rangeId, boolean primary) {
    return BEFORE_RANGE + rangeId + (primary ? "/replicas/1p/" : "/replicas/2s/");
  }

  /** The id of a replica's range. A path that was not given out here counts as the master's. */
  public static String rangeIn(String path) {
    int end = path.indexOf('/', BEFORE_RANGE.length());
    return path.startsWith(BEFORE_RANGE) && end > 0
        ? path.substring(BEFORE_RANGE.length(), end)
        : MASTER;
  }
}
