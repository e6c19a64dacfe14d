package io.orrery.load;

import io.orrery.client.Reply;
import io.orrery.model.Failure;
import org.jspecify.annotations.Nullable;

/**
 * How a request ended, or all the requests of one operation.
 *
 * @param failure the message of an error other than 429
 */
record Outcome(double ru, boolean throttled, @Nullable String failure, long endNanos) {
  static Outcome nothing() {
    return new Outcome(0, false, null, System.nanoTime());
  }

  /**
   * An item that is not there, or that another write reached first, is an answer like any other.
   */
  static Outcome of(Reply reply) {
    boolean throttled = reply.status() == Failure.THROTTLED.status();
    boolean absent = reply.status() == Failure.NOT_FOUND.status() && reply.substatus() == 0;
    boolean overtaken = reply.status() == Failure.PRECONDITION_FAILED.status();
    String failure =
        reply.isSuccess() || throttled || absent || overtaken ? null : reply.errorMessage();
    return new Outcome(throttled ? 0 : reply.charge(), throttled, failure, System.nanoTime());
  }

  boolean succeeded() {
    return !throttled && failure == null;
  }

  Outcome plus(Outcome other) {
    return new Outcome(
        ru + other.ru,
        throttled || other.throttled,
        failure != null ? failure : other.failure,
        Math.max(endNanos, other.endNanos));
  }

  /** This outcome as it would have been without some time spent on preparation. */
  Outcome soonerBy(long nanos) {
    return new Outcome(ru, throttled, failure, endNanos - nanos);
  }
}
