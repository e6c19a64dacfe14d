package io.orrery.script;

import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.script.sandbox.Message;
import io.orrery.script.sandbox.SandboxMain;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.mozilla.javascript.Context;

/** One sandbox process, as the server sees it. One thread uses it at a time. */
final class Sandbox {
  static final Duration TIME_LIMIT = Duration.ofSeconds(5);

  private static final int HEAP_MEGABYTES = 256;
  private static final int OUT_OF_MEMORY_EXIT = 3;
  private static final long NOT_RUNNING = Long.MIN_VALUE;

  private final Process process;
  private final DataInputStream in;
  private final DataOutputStream out;
  private volatile long startedNanos = NOT_RUNNING;
  private volatile long idleSinceNanos = System.nanoTime();
  private volatile boolean overdue;
  private volatile boolean stopped;

  private Sandbox(Process process) {
    this.process = process;
    this.in = new DataInputStream(process.getInputStream());
    this.out = new DataOutputStream(process.getOutputStream());
  }

  /** Starts a process on this JVM's own Java, with none of its environment, and waits for it. */
  static Sandbox start() throws IOException {
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx" + HEAP_MEGABYTES + "m",
            "-Xms16m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            "-Duser.timezone=UTC",
            "-cp",
            homeOf(SandboxMain.class) + File.pathSeparator + homeOf(Context.class),
            SandboxMain.class.getName());
    builder.environment().clear();
    var sandbox = new Sandbox(builder.start());
    try (InputStream complaints = sandbox.process.getErrorStream()) {
      try {
        Message.read(sandbox.in);
      } catch (EOFException e) {
        throw new IOException(new String(complaints.readAllBytes(), Charset.defaultCharset()), e);
      }
    }
    return sandbox;
  }

  private static Path homeOf(Class<?> type) throws IOException {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  /**
   * Has the sandbox do some work, and returns its last message: DONE or FAILED. Work that is begun
   * while answering a question falls under the time limit of the work that asked.
   *
   * @throws RequestException if the process had to be stopped
   */
  Message perform(Message work, Supplier<String> source, UnaryOperator<String> operations) {
    boolean outermost = startedNanos == NOT_RUNNING;
    if (outermost) {
      startedNanos = System.nanoTime();
    }
    boolean inStep = false;
    try {
      Message last = converse(work, source, operations);
      inStep = true;
      return last;
    } catch (IOException e) {
      throw explain(e);
    } finally {
      if (!inStep) {
        stop();
      }
      if (outermost) {
        startedNanos = NOT_RUNNING;
        idleSinceNanos = System.nanoTime();
      }
    }
  }

  private Message converse(Message work, Supplier<String> source, UnaryOperator<String> operations)
      throws IOException {
    work.write(out);
    while (true) {
      Message next = Message.read(in);
      if (next.type() == Message.Type.DONE || next.type() == Message.Type.FAILED) {
        return next;
      }
      String answer =
          next.type() == Message.Type.ASK ? operations.apply(next.text()) : source.get();
      Message.of(Message.Type.ANSWER, answer).write(out);
    }
  }

  private RequestException explain(IOException cause) {
    if (overdue) {
      return Failure.TIMEOUT.because(
          "The script ran for more than %d seconds, so it was stopped and its changes undone.",
          TIME_LIMIT.toSeconds());
    }
    Process ended = process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
    String reason =
        !ended.isAlive() && ended.exitValue() == OUT_OF_MEMORY_EXIT
            ? "it needed more than " + HEAP_MEGABYTES + " MB of memory"
            : Objects.requireNonNullElse(cause.getMessage(), "its process ended");
    return Failure.SCRIPT_FAILED.because(
        "The script was stopped and its changes undone: %s.", reason);
  }

  /** Whether it has been at its present work for this long. */
  boolean hasRunFor(Duration time) {
    long started = startedNanos;
    return started != NOT_RUNNING && System.nanoTime() - started > time.toNanos();
  }

  void stopIfOverdue() {
    if (hasRunFor(TIME_LIMIT)) {
      overdue = true;
      stop();
    }
  }

  Duration idleTime() {
    return Duration.ofNanos(System.nanoTime() - idleSinceNanos);
  }

  boolean isUsable() {
    return !stopped && process.isAlive();
  }

  void stop() {
    stopped = true;
    process.destroyForcibly();
  }
}
