package io.orrery.api.controls;

import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The failures that coming requests will meet, in the order in which they were asked for. */
final class Faults {
  private static final int MAX_PLANNED = 1000;
  private static final int DEFAULT_RETRY_MILLIS = 10;

  private final List<Planned> planned = new ArrayList<>();

  /**
   * A request for failures.
   *
   * @param count how many requests fail; 1 if null
   * @param container {@code db/container}, or null for any
   */
  record Fault(
      int status,
      @Nullable Integer count,
      @Nullable Integer retryAfterMs,
      @Nullable String container) {}

  record Pending(long remaining) {}

  private static final class Planned {
    private final Fault fault;
    private final Failure failure;
    private int remaining;

    Planned(Fault fault) {
      this.fault = fault;
      this.failure = failureWith(fault.status());
      this.remaining = Objects.requireNonNullElse(fault.count(), 1);
    }
  }

  private static Failure failureWith(int status) {
    return Stream.of(Failure.THROTTLED, Failure.RETRY_WITH, Failure.UNAVAILABLE)
        .filter(failure -> failure.status() == status)
        .findFirst()
        .orElseThrow(() -> Failure.BAD_REQUEST.because("The status must be 429, 449 or 503."));
  }

  synchronized Pending add(Fault fault) {
    var next = new Planned(fault);
    if (next.remaining < 1 || retryAfter(fault).isNegative()) {
      throw Failure.BAD_REQUEST.because("count must be at least 1, and retryAfterMs at least 0.");
    }
    if (fault.container() != null && !fault.container().matches("[^/]+/[^/]+")) {
      throw Failure.BAD_REQUEST.because("Name the container as in shop/orders.");
    }
    if (planned.size() == MAX_PLANNED) {
      throw Failure.BAD_REQUEST.because("%d faults are planned already.", MAX_PLANNED);
    }
    planned.add(next);
    return pending();
  }

  synchronized Pending pending() {
    return new Pending(planned.stream().mapToLong(each -> each.remaining).sum());
  }

  synchronized Pending clear() {
    planned.clear();
    return pending();
  }

  /** Throws the next failure that is planned for a container, if there is one. */
  synchronized void strike(String container) {
    Planned next =
        planned.stream()
            .filter(each -> container.equals(Objects.toString(each.fault.container(), container)))
            .findFirst()
            .orElse(null);
    if (next == null) {
      return;
    }
    if (--next.remaining == 0) {
      planned.remove(next);
    }
    RequestException failure =
        next.failure.because("A test asked for this request to fail. Nothing was changed.");
    throw next.failure == Failure.THROTTLED
        ? failure.withRetryAfter(retryAfter(next.fault))
        : failure;
  }

  private static Duration retryAfter(Fault fault) {
    return Duration.ofMillis(
        Objects.requireNonNullElse(fault.retryAfterMs(), DEFAULT_RETRY_MILLIS));
  }
}
