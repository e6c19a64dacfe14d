package io.orrery.engine.query;

import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.sql.eval.Evaluation;
import io.orrery.sql.eval.Group;
import java.util.List;

/**
 * Computes the one row of an aggregate without GROUP BY. If time runs out, the page is empty and
 * its token carries the partial aggregates.
 */
final class AggregatePager implements Pager {
  private final Scan scan;
  private final Evaluation evaluation;
  private final Group group;
  private final boolean needsOnlyIndex;

  AggregatePager(Scan scan) {
    this.scan = scan;
    this.evaluation = scan.query().start(scan.request().context());
    this.group = evaluation.newGroup(List.of());
    this.needsOnlyIndex =
        scan.query().needsOnlyIndex(scan.view().layout().state().definition().indexing());
  }

  @Override
  public JsonValue fill(PageBuilder page, JsonValue state) {
    boolean isDone =
        needsOnlyIndex
            && !state.isDefined()
            && scan.source().aggregate(scan.query().aggregates(), group);
    JsonValue rest = isDone ? JsonUndefined.UNDEFINED : addItems(state);
    if (!rest.isDefined() && !page.isComplete()) {
      JsonValue result = evaluation.resultOf(group);
      if (result.isDefined()) {
        page.offer(Json.toBytes(result), scan.bill().anywhere());
      }
    }
    return rest;
  }

  private JsonValue addItems(JsonValue state) {
    JsonValue from = state.get(0);
    boolean byAddress = state.isDefined() ? from instanceof JsonString : scan.prefersAddressOrder();
    if (state.isDefined()) {
      group.merge(state.get(1));
    }
    boolean canPause = !scan.gathersValues();
    try (Candidates candidates = candidates(byAddress, from)) {
      for (Candidate next = candidates.next(); next != null; next = candidates.next()) {
        if (scan.deadline().isDue() && canPause) {
          JsonValue place =
              byAddress
                  ? Continuation.field(next.address().bytes())
                  : JsonNumber.of(next.position().number());
          JsonValue rest = JsonArray.of(place, group.save());
          if (Json.toBytes(rest).length <= Continuation.MAX_STATE_BYTES) {
            return rest;
          }
        }
        add(next);
      }
    }
    return JsonUndefined.UNDEFINED;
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
