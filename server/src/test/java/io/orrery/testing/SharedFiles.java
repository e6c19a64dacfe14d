package io.orrery.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Microsoft's test vectors and sample data, kept beside the checkout and not in it. */
public final class SharedFiles {
  private SharedFiles() {}

  /** The path of a shared file. The calling test is skipped if it is absent. */
  public static Path path(String name) {
    Path path = Path.of(System.getProperty("orrery.root", "."), "..", "shared", name).normalize();
    assumeTrue(Files.exists(path), "needs ../shared/" + name);
    return path;
  }

  public static List<JsonObject> jsonLines(String name) {
    try {
      return Files.readAllLines(path(name)).stream().map(Json::parseObject).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
