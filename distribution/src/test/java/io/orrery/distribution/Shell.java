package io.orrery.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs programs for the tests of the launchers and the archive. */
final class Shell {
  static final Path ROOT = Path.of(System.getProperty("orrery.root")).toAbsolutePath();

  /** What a program printed, and how it ended. */
  record Result(int exitCode, String out, String err) {
    String ok() {
      assertThat(exitCode).as(err).isZero();
      return out;
    }
  }

  private Shell() {}

  static ProcessBuilder command(Path directory, Object... words) {
    List<String> texts = Stream.of(words).map(Object::toString).toList();
    return new ProcessBuilder(new ArrayList<>(texts)).directory(directory.toFile());
  }

  static Result run(ProcessBuilder command) throws IOException, InterruptedException {
    Path out = Files.createTempFile("orrery", ".out");
    Path err = Files.createTempFile("orrery", ".err");
    Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("%s ends", command.command()).isTrue();
      return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  static boolean has(String program) throws IOException, InterruptedException {
    return run(command(ROOT, "sh", "-c", "command -v \"$0\"", program)).exitCode() == 0;
  }
}
