package io.orrery.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
  @TempDir Path root;

  @Test
  void belongsToOneServerAtATime() {
    try (DataDirectory first = DataDirectory.open(root.resolve("new/data"))) {
      assertRefused(first.root(), "in use by another Orrery server");
    }
    DataDirectory.open(root.resolve("new/data")).close();
  }

  @Test
  void refusesANewerFormatAndLeavesItAlone() throws IOException {
    Path format = Files.writeString(root.resolve("orrery.format"), "999\n");

    assertRefused(root, "newer version of Orrery (format 999");
    assertThat(format).hasContent("999");
    assertThat(root.resolve("store")).doesNotExist();
  }

  @Test
  void refusesADamagedFormatFile() throws IOException {
    Files.writeString(root.resolve("orrery.format"), "");
    assertRefused(root, "is damaged");
  }

  @Test
  void refusesAFolderWhoseFilesItWouldOverwrite() throws IOException {
    Files.createDirectory(root.resolve("index"));
    assertRefused(root, "not an Orrery data directory");
  }

  @Test
  void acceptsAFreshVolume() throws IOException {
    Files.createDirectory(root.resolve("lost+found"));
    DataDirectory.open(root).close();
    assertThat(root.resolve("orrery.format")).hasContent("" + DataDirectory.FORMAT_VERSION);
  }

  @Test
  void refusesAFile() throws IOException {
    assertRefused(Files.createFile(root.resolve("file")), "Cannot use");
  }

  private static void assertRefused(Path path, String reason) {
    assertThatThrownBy(() -> DataDirectory.open(path))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(reason);
  }
}
