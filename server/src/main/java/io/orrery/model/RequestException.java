package io.orrery.model;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expected failure, which becomes an error response. It has no stack trace, to stay cheap. */
public class RequestException extends RuntimeException {
  private final Failure failure;
  private int substatus;
  private @Nullable Duration retryAfter;

  public RequestException(Failure failure, String message) {
    super(message, null, false, false);
    this.failure = failure;
    this.substatus = failure.substatus();
  }

  public Failure failure() {
    return failure;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  public int substatus() {
    return substatus;
  }

  /** For the few failures whose sub-status is that of another, such as a failed script. */
  public RequestException withSubstatus(int value) {
    substatus = value;
    return this;
  }

  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  public RequestException withRetryAfter(Duration wait) {
    retryAfter = wait;
    return this;
  }
}
