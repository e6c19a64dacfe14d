package io.orrery.cli.advice;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.AdviceRequest;
import io.orrery.client.ContainerClient;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.workload.recording.Recorded;
import io.orrery.workload.sample.ItemSupply;

/** What a server knows of a container that may have been deleted. */
record ServerSide(ContainerClient container) {
  private static final int PAGE_ITEMS = 1000;

  Advice advise(AdviceRequest request) {
    return container
        .client()
        .call(Verb.POST, container.name().orreryPath("advice"), request)
        .as(Advice.class);
  }

  Recorded recording() {
    return container.client().get(container.name().orreryPath("recording"), Recorded.class);
  }

  JsonObject definition() {
    return container
        .client()
        .find(container.name().path(), new Headers())
        .orElseGet(() -> recording().definition());
  }

  /** Its items, read without charge. */
  ItemSupply items() {
    Headers options =
        new Headers().set(Header.SKIP_BUDGET, "true").set(Header.MAX_ITEM_COUNT, PAGE_ITEMS);
    return visitor ->
        container.items(options).forEach(page -> page.json().objects("Documents").forEach(visitor));
  }

  /** Its items or, if it has none any more, the recorded ones. */
  ItemSupply itemsOrRecorded() {
    Headers one = new Headers().set(Header.SKIP_BUDGET, "true").set(Header.MAX_ITEM_COUNT, 1);
    boolean hasItems =
        container.key().isPresent()
            && !container.items(one).iterator().next().json().array("Documents").isEmpty();
    return hasItems ? items() : recording().items()::forEach;
  }
}
