package io.orrery.sdk.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Runs {@code node:test} files, which use Azure's JavaScript SDK, against a server. */
public final class Node {
  public static final Path DIRECTORY = Checkout.ROOT.resolve("sdk-tests/js");

  private Node() {}

  /**
   * Asserts that a file's tests pass. The calling test is skipped without Node and npm.
   *
   * @param file relative to {@code sdk-tests/js}
   */
  public static void test(Orrery server, String file) {
    installSdk();
    ProcessBuilder node = command("node", "--test-reporter=spec", file);
    Map<String, String> environment = node.environment();
    environment.put("ORRERY_ENDPOINT", server.endpoint().toString());
    environment.put("NODE_EXTRA_CA_CERTS", server.certificate().toString());
    Finished finished = Finished.run(node);
    assertThat(finished.exitCode()).as("%s%n%s%s", file, finished.out(), finished.err()).isZero();
  }

  private static synchronized void installSdk() {
    try {
      Finished.run(command("node", "--version"));
      if (!Files.exists(DIRECTORY.resolve("node_modules/.package-lock.json"))) {
        Finished npm = Finished.run(command("npm", "ci"));
        assumeTrue(npm.exitCode() == 0, "needs `npm ci` in sdk-tests/js: " + npm.err());
      }
    } catch (UncheckedIOException notInstalled) {
      abort("needs Node 20 or later, and `npm ci` in sdk-tests/js");
    }
  }

  private static ProcessBuilder command(String... words) {
    return new ProcessBuilder(words).directory(DIRECTORY.toFile());
  }
}
