package io.orrery.client.jobs;

import java.util.Locale;

/** What a user can do to a job. */
public enum JobAction {
  PAUSE,
  RESUME,
  CANCEL,
  COMPLETE;

  /** The word in a route or a command. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
