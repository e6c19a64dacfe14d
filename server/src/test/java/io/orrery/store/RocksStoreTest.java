package io.orrery.store;

import io.orrery.testing.StoreContract;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class RocksStoreTest extends StoreContract {
  @TempDir private Path directory;

  @Override
  protected Store open() {
    return RocksStore.open(directory);
  }
}
