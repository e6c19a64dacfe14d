package io.orrery.jobs.follow;

import io.orrery.model.RequestException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets a job's thread wait out a 429, and lets another thread stop it meanwhile. */
public final class Pace {
  private final CountDownLatch stopped = new CountDownLatch(1);

  /** Unwinds the job's thread. It is not interrupted, since that would close files under it. */
  public static final class Stopped extends RuntimeException {
    private Stopped() {
      super("stopped", null, false, false);
    }
  }

  public void stop() {
    stopped.countDown();
  }

  public void checkNotStopped() {
    if (stopped.getCount() == 0) {
      throw new Stopped();
    }
  }

  public void sleep(Duration time) {
    try {
      if (stopped.await(time.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new Stopped();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Stopped();
    }
  }

  /** Runs metered work, again and again if need be, until it is admitted. */
  void whenAdmitted(Runnable work) {
    while (true) {
      try {
        work.run();
        return;
      } catch (RequestException refusal) {
        sleep(refusal.retryAfter().orElseThrow(() -> refusal));
      }
    }
  }
}
