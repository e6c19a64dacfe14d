package io.orrery.store;

import java.util.List;

/** Opens a store that several servers share. A module of its own provides one. */
public interface StoreConnector {
  /**
   * Connects to a running cluster.
   *
   * @param addresses some of its nodes, as host and port
   * @throws StoreException if none answers
   */
  Store connect(List<String> addresses);
}
