package io.orrery.sdk.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where things are in and beside the checkout. */
public final class Checkout {
  public static final Path ROOT = Path.of(System.getProperty("orrery.root", "..")).toAbsolutePath();

  private Checkout() {}

  /** The path of a file in {@code ../shared}. The calling test is skipped if it is absent. */
  public static Path shared(String name) {
    Path path = ROOT.resolve("../shared").resolve(name).normalize();
    assumeTrue(Files.exists(path), "needs ../shared/" + name);
    return path;
  }

  /** The command line that runs the packaged program with these arguments. */
  static List<String> orrery(List<String> arguments) {
    Path jar = ROOT.resolve("server/target/orrery.jar");
    if (!Files.exists(jar)) {
      throw new IllegalStateException(jar + " is missing. Package the server first.");
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + ROOT.resolve("config/jvm/common.options"));
    command.add("@" + ROOT.resolve("config/jvm/short.options"));
    command.addAll(List.of("-jar", jar.toString()));
    command.addAll(arguments);
    return command;
  }

  /** A new directory that the next clean build removes. */
  static Path scratch(String prefix) {
    try {
      Path parent = Files.createDirectories(ROOT.resolve("sdk-tests/target/scratch"));
      return Files.createTempDirectory(parent, prefix);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
