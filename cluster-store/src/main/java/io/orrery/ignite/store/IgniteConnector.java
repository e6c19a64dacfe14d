package io.orrery.ignite.store;

import io.orrery.store.Store;
import io.orrery.store.StoreConnector;
import java.util.List;

/** How the server finds this module, which it is not compiled against. */
public final class IgniteConnector implements StoreConnector {
  @Override
  public Store connect(List<String> addresses) {
    return new IgniteStore(addresses);
  }
}
