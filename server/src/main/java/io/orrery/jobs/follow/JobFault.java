package io.orrery.jobs.follow;

import java.util.Locale;

/** Stops a job until a user puts the cause right. The message names the items and the way out. */
public final class JobFault extends RuntimeException {
  public JobFault(String template, Object... facts) {
    super(String.format(Locale.ROOT, template, facts), null, false, false);
  }
}
