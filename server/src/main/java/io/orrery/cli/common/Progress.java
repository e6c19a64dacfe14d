package io.orrery.cli.common;

import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar on standard error: redrawn in place on a terminal, and a line now and then in a
 * log. Work that ends quickly shows none. One thread updates it, and any may print through it.
 */
public final class Progress implements AutoCloseable {
  /** The total of work whose size is not known. */
  public static final long UNKNOWN = -1;

  /** Java cannot tell whether standard error is a terminal, so the launcher does. */
  public static final boolean TERMINAL = Boolean.getBoolean("orrery.terminal");

  private static final Duration INTERVAL = Duration.ofMillis(TERMINAL ? 200 : 5000);
  private static final int WIDTH = 79;
  private static final String ERASE = "\r" + " ".repeat(WIDTH) + "\r";

  private final PrintWriter err;
  private final String task;
  private final long total;
  private final boolean inBytes;
  private final long startNanos = System.nanoTime();
  private @Nullable ProgressBar bar;
  private boolean drawn;
  private boolean closed;

  private Progress(PrintWriter err, String task, long total, boolean inBytes) {
    this.err = err;
    this.task = task;
    this.total = total;
    this.inBytes = inBytes;
  }

  public static Progress ofCount(PrintWriter err, String task, long total) {
    return new Progress(err, task, total, false);
  }

  public static Progress ofBytes(PrintWriter err, String task, long total) {
    return new Progress(err, task, total, true);
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  public void update(long done) {
    if (bar != null) {
      bar.stepTo(done);
    } else if (elapsed().compareTo(INTERVAL) > 0) {
      bar = start(done);
    }
  }

  private ProgressBar start(long done) {
    var builder =
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(total)
            .startsFrom(done, elapsed())
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis((int) INTERVAL.toMillis())
            .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH));
    if (inBytes) {
      builder.setUnit(" MB", 1 << 20);
    }
    return builder.build();
  }

  private synchronized void draw(String line) {
    if (!closed) {
      err.print(TERMINAL ? "\r" + line : line + System.lineSeparator());
      err.flush();
      drawn = TERMINAL;
    }
  }

  /** Prints a line, which may hold users' text, without garbling the bar. */
  public synchronized void println(String line) {
    erase();
    err.println(Text.printable(line));
  }

  private synchronized void erase() {
    if (drawn) {
      err.print(ERASE);
      err.flush();
      drawn = false;
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      erase();
    }
    if (bar != null) {
      bar.close();
    }
  }
}
