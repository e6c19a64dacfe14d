package io.orrery.api.query;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import java.util.OptionalLong;

/**
 * How far a container's index is behind its writes.
 *
 * @param searchable false while it is being built, and for a container too small to need one
 * @param lag the transactions that it has yet to take in
 * @param settled whether it has no work left, merging its files included
 */
public record IndexStatus(boolean searchable, long lag, boolean settled) {
  public static Response read(Call call) {
    OptionalLong lag = call.engine().indexes().lag(call.container());
    return Response.ok(
        new IndexStatus(
            lag.isPresent(), lag.orElse(0), call.engine().indexes().isSettled(call.container())));
  }
}
