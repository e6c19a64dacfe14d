package io.orrery.demo;

import io.orrery.client.Reply;
import io.orrery.model.Failure;

/**
 * What became of some writes.
 *
 * @param refused those that got a 429, or a 403 for a full key
 * @param ru the real charge of those that were accepted
 */
public record Tally(int accepted, int refused, double ru) {
  public static final Tally NONE = new Tally(0, 0, 0);

  /** Any answer but success or one of those refusals ends the demo. */
  static Tally of(Reply reply) {
    boolean refused = is(reply, Failure.THROTTLED) || is(reply, Failure.LOGICAL_PARTITION_FULL);
    return refused ? new Tally(0, 1, 0) : new Tally(1, 0, reply.orThrow().charge());
  }

  private static boolean is(Reply reply, Failure failure) {
    return reply.status() == failure.status() && reply.substatus() == failure.substatus();
  }

  public Tally plus(Tally other) {
    return new Tally(accepted + other.accepted, refused + other.refused, ru + other.ru);
  }

  public int sent() {
    return accepted + refused;
  }

  public double refusedPercent() {
    return 100.0 * refused / sent();
  }
}
