package io.orrery.sdk.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** What a process printed, and how it ended. */
public record Finished(int exitCode, String out, String err) {
  private static final int TIMEOUT_SECONDS = 180;

  static Finished run(ProcessBuilder command) {
    try {
      Path out = Files.createTempFile("orrery", ".out");
      Path err = Files.createTempFile("orrery", ".err");
      Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
          throw new AssertionError(command.command() + " did not end:\n" + Files.readString(out));
        }
        return new Finished(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        process.destroyForcibly().waitFor();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
