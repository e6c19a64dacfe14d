package io.orrery.transport;

import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.model.HeapShares;
import java.util.concurrent.CompletableFuture;

/** Refuses requests while those under way fill their share of the heap. */
public final class Admission implements Service {
  /** A request's headers, meter and futures. */
  private static final int BYTES_PER_REQUEST = 4096;

  /** A body is held as it came, as parsed text, as it is stored, and in the answer. */
  private static final int COPIES_OF_BODY = 4;

  private static final int BYTES_PER_VALUE = 48;

  /**
   * By byte, 1 or 0: a table is several times quicker than comparisons that cannot be predicted.
   */
  private static final byte[] STARTS_VALUE = new byte[256];

  static {
    ",:{[".chars().forEach(mark -> STARTS_VALUE[mark] = 1);
  }

  private final Allowance underWay;
  private final Service next;

  public Admission(long limitBytes, Service next) {
    this.underWay = new Allowance(limitBytes);
    this.next = next;
  }

  @Override
  public CompletableFuture<Response> serve(Request request) {
    long bytes = weigh(request);
    if (!underWay.tryTake(bytes)) {
      return CompletableFuture.completedFuture(Response.error(HeapShares.busy()));
    }
    CompletableFuture<Response> answer;
    try {
      answer = next.serve(request);
    } catch (RuntimeException | Error e) {
      underWay.giveBack(bytes);
      throw e;
    }
    return answer.whenComplete((response, failure) -> underWay.giveBack(bytes));
  }

  /** Values are counted, since a body such as {@code [{},{}]} grows thirtyfold when parsed. */
  private static long weigh(Request request) {
    long values = 0;
    for (byte each : request.body()) {
      values += STARTS_VALUE[each & 0xFF];
    }
    return BYTES_PER_REQUEST
        + request.headers().valueChars()
        + (long) COPIES_OF_BODY * request.body().length
        + BYTES_PER_VALUE * values;
  }
}
