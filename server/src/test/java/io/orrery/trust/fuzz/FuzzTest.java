package io.orrery.trust.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.orrery.trust.Data;
import io.orrery.trust.Effort;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No input may cause a 5xx, an unexpected exception, a stack overflow or a hang. */
class FuzzTest {
  private static final int JAZZER_SECONDS = Effort.of("fuzzSeconds", 0, 600);

  /** Users may write patterns, and those are metered. */
  private static final String UNWANTED_SANITIZERS =
      "com.code_intelligence.jazzer.sanitizers.RegexInjection:com.code_intelligence.jazzer.sanitizers.RegexRoadblocks";

  @ParameterizedTest
  @EnumSource
  @Timeout(value = 20, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void changedInputsAreServedOrRefused(Parser parser) {
    var mutator = new Mutator(parser.seeds(), new SplittableRandom(Effort.SEED));
    Map<String, String> inputsByFault = new TreeMap<>();
    try (var target = new FuzzTarget(parser)) {
      for (int n = Effort.of("mutations", 450, 20_000); n > 0; n--) {
        byte[] input = mutator.next();
        try {
          target.feed(input);
        } catch (RuntimeException | AssertionError | StackOverflowError fault) {
          inputsByFault.merge(
              fault.toString(),
              new String(input, ISO_8859_1),
              (a, b) -> a.length() <= b.length() ? a : b);
        }
      }
    }
    assertThat(inputsByFault).isEmpty();
  }

  /** Or the other tests would show only that the door is shut. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "WORKLOAD")
  void mostSeedsAreServed(Parser parser) {
    try (var subject = new Subject()) {
      List<String> seeds = parser.seeds().stream().limit(25).toList();
      List<String> refused = new ArrayList<>();
      for (String seed : seeds) {
        int before = subject.served();
        parser.feed(subject, seed.getBytes(ISO_8859_1));
        if (subject.served() == before) {
          refused.add(seed);
        }
      }
      assertThat(refused).hasSizeLessThanOrEqualTo(seeds.size() / 2);
    }
  }

  /** The corpus, the log and any failing input stay in {@code target/fuzz}, for the next run. */
  @ParameterizedTest
  @EnumSource
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void jazzerFindsNothing(Parser parser) throws Exception {
    assumeThat(JAZZER_SECONDS).as("Jazzer runs with -Dlong").isPositive();
    Path folder = Path.of("target", "fuzz", parser.name()).toAbsolutePath();
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    for (String seed : parser.seeds()) {
      Files.writeString(corpus.resolve("seed" + seed.hashCode()), seed, ISO_8859_1);
    }
    Path log = folder.resolve("log");
    Process jazzer =
        new ProcessBuilder(
                Data.jdkTool("java"),
                "-Xmx512m",
                "-ea",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + FuzzTarget.class.getName(),
                "--target_args=" + parser.name(),
                "--instrumentation_includes=io.orrery.**",
                "--custom_hook_includes=io.orrery.**",
                "--disabled_hooks=" + UNWANTED_SANITIZERS,
                "-max_total_time=" + JAZZER_SECONDS,
                "-timeout=60",
                corpus.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    assertThat(jazzer.waitFor()).as("Jazzer's exit code; see %s", log).isZero();
    Files.readString(log, ISO_8859_1)
        .lines()
        .filter(line -> line.startsWith("Done "))
        .forEach(line -> System.out.println(parser + ": " + line));
  }
}
