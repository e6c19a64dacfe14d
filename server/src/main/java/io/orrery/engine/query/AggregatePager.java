package io.orrery.engine.query;

import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.sql.eval.Evaluation;
import io.orrery.sql.eval.Group;
import io.orrery.sql.plan.AggregateReader;
import java.util.List;

/**
 * Computes the one row of an aggregate without GROUP BY. If time runs out, its token carries the
 * partial aggregates, or the page does if an SDK is going to merge them.
 */
final class AggregatePager implements Pager {
  private final Scan scan;
  private final Evaluation evaluation;
  private final Group group;
  private final boolean needsOnlyIndex;
  private final boolean canPause;

  AggregatePager(Scan scan) {
    this.scan = scan;
    this.evaluation = scan.query().start(scan.request().context());
    this.group = evaluation.newGroup(List.of());
    this.canPause = !scan.gathersValues();
    this.needsOnlyIndex =
        scan.query().needsOnlyIndex(scan.view().layout().state().definition().indexing());
  }

  @Override
  public JsonValue fill(PageBuilder page, JsonValue state) {
    boolean isDone =
        needsOnlyIndex
            && !state.isDefined()
            && scan.source().aggregate(scan.query().aggregates(), group);
    JsonValue rest = isDone ? JsonUndefined.UNDEFINED : addItems(page, state);
    if (!rest.isDefined() && !page.isComplete()) {
      JsonValue result = evaluation.resultOf(group);
      if (result.isDefined()) {
        page.offer(Json.toBytes(result), scan.bill().anywhere());
      }
    }
    return rest;
  }

  private JsonValue addItems(PageBuilder page, JsonValue state) {
    JsonValue from = state.get(0);
    boolean byAddress = state.isDefined() ? from instanceof JsonString : scan.prefersAddressOrder();
    if (state.isDefined()) {
      group.merge(state.get(1));
    }

    try (Candidates candidates = candidates(byAddress, from)) {
      for (Candidate next = candidates.next(); next != null; next = candidates.next()) {
        if (scan.deadline().isDue()) {
          JsonValue place =
              byAddress
                  ? Continuation.field(next.address().bytes())
                  : JsonNumber.of(next.position().number());
          JsonValue rest = pause(page, place);
          if (rest.isDefined()) {
            return rest;
          }
        }
        add(next);
      }
    }
    return JsonUndefined.UNDEFINED;
  }

  /** The state to go on from, or undefined if that is too large for a token. */
  private JsonValue pause(PageBuilder page, JsonValue place) {
    AggregateReader reader = scan.query().aggregateReader();
    if (!canPause || reader == AggregateReader.RANKING_SDK) {
      return JsonUndefined.UNDEFINED;
    }
    // The Java SDK takes an empty page of an aggregate for an empty result.
    boolean sdkMerges = reader == AggregateReader.MERGING_SDK;
    JsonValue rest =
        JsonArray.of(place, (sdkMerges ? evaluation.newGroup(List.of()) : group).save());
    if (Json.toBytes(rest).length > Continuation.MAX_STATE_BYTES) {
      return JsonUndefined.UNDEFINED;
    }
    if (sdkMerges) {
      page.offer(Json.toBytes(evaluation.resultOf(group)), scan.bill().anywhere());
    }
    return rest;
  }

  private Candidates candidates(boolean byAddress, JsonValue from) {
    if (byAddress) {
      return scan.inAddressOrder(from.isDefined() ? Continuation.bytes(from) : new byte[0]);
    }
    return scan.source().inCreationOrder(from.isDefined() ? Continuation.count(from) : 0);
  }

  private void add(Candidate candidate) {
    Scan.Loaded item = scan.load(candidate);
    if (item == null) {
      return;
    }
    if (!needsOnlyIndex) {
      scan.chargeFor(item);
    }
    evaluation.forEachRow(
        item.value(),
        row -> {
          row.addTo(group);
          return true;
        });
  }
}
