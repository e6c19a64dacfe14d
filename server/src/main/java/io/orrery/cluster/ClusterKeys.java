package io.orrery.cluster;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.StoreKeys.AccountTable;
import io.orrery.engine.format.StoreKeys.Table;

/** Where a cluster keeps its own records. */
final class ClusterKeys {
  static final byte[] LEADER = AccountTable.CLUSTER.key(0);
  static final byte[] CATALOG_VERSION = AccountTable.CLUSTER.key(1);
  static final byte[] FORMAT = AccountTable.CLUSTER.key(2);
  static final byte[] IDENTITY = AccountTable.CLUSTER.key(3);

  private static final int NUMBERS = -1;

  private ClusterKeys() {}

  static boolean isAccountRecord(byte[] key) {
    return key[0] == LEADER[0] || key[0] == node(0)[0];
  }

  static byte[] node(int id) {
    return AccountTable.NODES.key(id);
  }

  static byte[] lease(Container container, Partition partition) {
    return Table.LEASES.key(container.serial(), partition.id());
  }

  static byte[] numbers(Container container) {
    return Table.LEASES.key(container.serial(), NUMBERS);
  }
}
