package io.orrery.client;

import io.orrery.model.JsonObject;
import io.orrery.model.protocol.ResourcePath;
import java.util.Optional;

/** The throughput of a database or container, as the protocol describes it. */
public record Offer(JsonObject json) {
  private static final String MANUAL = "offerThroughput";
  private static final String AUTOSCALE = "offerAutopilotSettings";
  private static final String MAXIMUM = "maxThroughput";

  /** The RU/s provisioned: for autoscale, the maximum. */
  public long throughput() {
    return autoscale()
        .flatMap(settings -> settings.integer(MAXIMUM))
        .or(() -> content().integer(MANUAL))
        .orElseThrow();
  }

  /** This offer with other RU/s, in the same mode. */
  public Offer withThroughput(long ru) {
    JsonObject.Builder content = content().toBuilder();
    autoscale()
        .ifPresentOrElse(
            settings -> content.put(AUTOSCALE, settings.toBuilder().put(MAXIMUM, ru).build()),
            () -> content.put(MANUAL, ru));
    return new Offer(json.toBuilder().put("content", content.build()).build());
  }

  public ResourcePath path() {
    return ResourcePath.of("offers", json.requiredString("_rid"));
  }

  private JsonObject content() {
    return json.object("content").orElseThrow();
  }

  private Optional<JsonObject> autoscale() {
    return content().object(AUTOSCALE);
  }
}
