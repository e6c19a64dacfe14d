package io.orrery.junit;

/** A failure that Azure gives now and then, and that an application should survive. */
public enum Failure {
  /** 429: the request units are spent. */
  THROTTLED(429),
  /** 449: a write met another. */
  RETRY_WITH(449),
  /** 503: the service is unavailable. */
  UNAVAILABLE(503);

  private final int status;

  Failure(int status) {
    this.status = status;
  }

  public int status() {
    return status;
  }
}
