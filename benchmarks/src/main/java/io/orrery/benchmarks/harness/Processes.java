package io.orrery.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs other programs. */
public final class Processes {
  private Processes() {}

  /** Runs a program to its end and returns its standard output. Throws unless it exits 0. */
  public static String output(ProcessBuilder command) throws IOException {
    Path errors = Files.createTempFile("benchmark", ".err");
    try {
      Process process = command.redirectError(Redirect.to(errors.toFile())).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      int exitCode = process.onExit().join().exitValue();
      Run.require(exitCode == 0, "%s failed: %s", command.command(), Files.readString(errors));
      return output;
    } finally {
      Files.delete(errors);
    }
  }
}
