package io.orrery.sdk.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.orrery.sdk.harness.Checkout;
import io.orrery.sdk.harness.Node;
import io.orrery.sdk.harness.Orrery;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the console's Playwright tests. */
class ConsoleTest {
  @BeforeAll
  static void requireChromium() {
    boolean onPath =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> new File(folder, "chromium").canExecute());
    assumeTrue(
        onPath || System.getenv("CHROMIUM") != null,
        "needs chromium on the PATH, or named by CHROMIUM");
  }

  @Test
  void viewsWorkInChromium() {
    try (Orrery server = Orrery.start()) {
      Node.test(server, "console/views.test.js");
    }
  }

  @Test
  void ownKeyAndSavedReportWorkInChromium(@TempDir Path folder) throws IOException {
    var log = new StringBuilder("TimeGenerated,PartitionKeyRangeId,PartitionKey,RequestCharge\n");
    for (int second = 10; second < 50; second++) {
      log.append("2026-03-14T12:00:%dZ,0,<b>Contoso</script>,400\n".formatted(second));
    }
    String file = Files.writeString(folder.resolve("units.csv"), log).toString();
    String page = Checkout.ROOT.resolve("sdk-tests/target/diagnosis.html").toString();
    assertThat(Orrery.run("diagnose", file, "--throughput", "400", "--html", page).exitCode())
        .isZero();

    String key = Base64.getEncoder().encodeToString("a key of the user's own".getBytes(UTF_8));
    try (Orrery server = Orrery.start("--account-key", key)) {
      Node.test(server, "console/own-key.test.js");
    }
  }
}
