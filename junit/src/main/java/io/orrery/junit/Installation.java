package io.orrery.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The server's files: those named by {@code -Dorrery.home}, or this library's own, unpacked. */
final class Installation {
  private Installation() {}

  /** The words that run the {@code orrery} command. */
  static List<String> launcher() throws IOException {
    String given = System.getProperty("orrery.home");
    Path bin = (given != null ? Path.of(given) : unpacked()).resolve("bin");
    return System.getProperty("os.name").startsWith("Windows")
        ? List.of(bin.resolve("orrery.cmd").toString())
        : List.of("sh", bin.resolve("orrery").toString());
  }

  private static Path unpacked() throws IOException {
    String name;
    try (InputStream version = resource("version").openStream()) {
      name = "orrery-" + new String(version.readAllBytes(), UTF_8).strip();
    }
    URLConnection archive = resource(name + ".zip").openConnection();
    // Two snapshots of one version differ in time.
    Path folder = cache().resolve(name + "-" + archive.getLastModified());
    if (Files.notExists(folder)) {
      Path draft = Files.createTempDirectory(Files.createDirectories(cache()), "unpacking");
      unzip(archive.getInputStream(), draft);
      publish(draft, folder);
    }
    return folder.resolve(name);
  }

  private static Path cache() {
    String given = System.getProperty("orrery.cache");
    return given != null
        ? Path.of(given)
        : Path.of(System.getProperty("user.home"), ".cache", "orrery", "junit");
  }

  private static URL resource(String name) throws IOException {
    URL found = Installation.class.getResource(name);
    if (found == null) {
      throw new IOException("This orrery-junit has no server. Package it, or set -Dorrery.home.");
    }
    return found;
  }

  private static void unzip(InputStream archive, Path folder) throws IOException {
    try (var zip = new ZipInputStream(archive)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        if (!entry.isDirectory()) {
          Files.createDirectories(file.getParent());
          Files.copy(zip, file);
        }
      }
    }
  }

  /** Test runners fork several JVMs, which may all unpack at once. The first one wins. */
  private static void publish(Path draft, Path folder) throws IOException {
    try {
      Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      if (Files.notExists(folder)) {
        throw e;
      }
      try (Stream<Path> files = Files.walk(draft)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
