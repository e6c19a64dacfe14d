package io.orrery.model;

import java.util.Locale;
import java.util.concurrent.CompletionException;

/**
 * Every way in which a request can fail. Clients retry on the status and sub-status, so those live
 * in this one table; the message, which names the problem and the way out, comes from the caller.
 */
public enum Failure {
  BAD_REQUEST(400, 0, "BadRequest"),
  SCRIPT_FAILED(400, 400, "BadRequest"),
  KEY_MISMATCH(400, 1001, "BadRequest"),

  CONTAINER_RID_MISMATCH(400, 1024, "BadRequest"),
  UNAUTHORIZED(401, 0, "Unauthorized"),
  FORBIDDEN(403, 0, "Forbidden"),
  LOGICAL_PARTITION_FULL(403, 1014, "Forbidden"),
  TOO_MANY_SHARED_CONTAINERS(403, 1019, "Forbidden"),
  NOT_FOUND(404, 0, "NotFound"),
  OWNER_NOT_FOUND(404, 1003, "NotFound"),
  METHOD_NOT_ALLOWED(405, 0, "MethodNotAllowed"),
  TIMEOUT(408, 0, "RequestTimeout"),
  CONFLICT(409, 0, "Conflict"),
  NAME_CACHE_STALE(410, 1000, "Gone"),
  RANGE_GONE(410, 1002, "Gone"),
  PRECONDITION_FAILED(412, 0, "PreconditionFailed"),
  PATCH_CONDITION_FAILED(412, 1110, "PreconditionFailed"),
  TOO_LARGE(413, 0, "RequestEntityTooLarge"),
  RESPONSE_TOO_LARGE(413, 3402, "RequestEntityTooLarge"),
  FAILED_DEPENDENCY(424, 0, "FailedDependency"),
  THROTTLED(429, 3200, "TooManyRequests"),
  RETRY_WITH(449, 0, "RetryWith"),
  /** Orrery's own: another node of the cluster took over, and nothing was stored. */
  OWNER_CHANGED(449, 9001, "RetryWith"),
  INTERNAL(500, 0, "InternalServerError"),
  UNAVAILABLE(503, 0, "ServiceUnavailable");

  private final int status;
  private final int substatus;
  private final String code;

  Failure(int status, int substatus, String code) {
    this.status = status;
    this.substatus = substatus;
    this.code = code;
  }

  public int status() {
    return status;
  }

  public int substatus() {
    return substatus;
  }

  /** The {@code code} of the error body. */
  public String code() {
    return code;
  }

  /** Whether an exception is this failure, perhaps as a future passes it on. */
  public boolean caused(Throwable thrown) {
    return unwrap(thrown) instanceof RequestException refusal && refusal.failure() == this;
  }

  /** The exception that a future has passed on, or else this one itself. */
  public static Throwable unwrap(Throwable thrown) {
    Throwable cause = thrown.getCause();
    return thrown instanceof CompletionException && cause != null ? unwrap(cause) : thrown;
  }

  /** This failure with a message. Pass users' text as a fact, never as part of the template. */
  public RequestException because(String template, Object... facts) {
    return new RequestException(this, String.format(Locale.ROOT, template, facts));
  }
}
