package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.engine.catalog.Offer;
import io.orrery.engine.catalog.OfferOwner;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.RequestUnits;
import io.orrery.partition.Throughput;
import io.orrery.partition.Throughput.Mode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Operations on offers, which hold the throughput of containers and databases. */
public final class Offers {
  private static final String AUTOSCALE_SETTINGS = "offerAutopilotSettings";
  private static final String AUTOSCALE_MAXIMUM = "maxThroughput";
  private static final String MANUAL_RATE = "offerThroughput";

  private Offers() {}

  /** The throughput that a request to create a database or container asks for, if any. */
  static @Nullable Throughput askedFor(Headers headers) {
    Optional<Integer> manual = headers.integer(Header.OFFER_THROUGHPUT);
    Optional<JsonObject> autoscale = headers.get(Header.OFFER_AUTOSCALE).map(Json::parseObject);
    if (manual.isPresent() && autoscale.isPresent()) {
      throw Failure.BAD_REQUEST.because("Ask for manual or autoscale throughput, not both.");
    }
    if (autoscale.isPresent()) {
      return Throughput.initial(Mode.AUTOSCALE, required(autoscale.get(), AUTOSCALE_MAXIMUM));
    }
    return manual.map(ru -> Throughput.initial(Mode.MANUAL, ru)).orElse(null);
  }

  public static Response list(Call call) {
    var feed = new MetadataFeed("", "Offers");
    for (OfferOwner owner : call.engine().catalog().offerOwners()) {
      Offer offer = owner.offer().orElseThrow();
      feed.add(offer.serial(), json(owner, offer));
    }
    return feed.page(call);
  }

  public static Response read(Call call) {
    OfferOwner owner = owner(call);
    Offer offer = owner.offer().orElseThrow();
    call.meter().addUnbudgeted(RequestUnits.METADATA_READ);
    return withMinimum(Resources.read(call, json(owner, offer), offer.stamp()), owner, offer);
  }

  /** Answers once any splits that the new throughput needs are done. */
  public static Response replace(Call call) {
    OfferOwner owner = owner(call);
    Offer offer =
        call.engine()
            .scaler()
            .scale(
                owner,
                current -> {
                  call.checkIfMatch(current.stamp());
                  return wanted(call, current.throughput(), owner.scaledBytes());
                });
    call.meter().addUnbudgeted(RequestUnits.METADATA_REPLACE);
    return withMinimum(Response.resource(Response.OK, json(owner, offer)), owner, offer);
  }

  private static Throughput wanted(Call call, Throughput current, long storedBytes) {
    if (call.headers().isTrue(Header.MIGRATE_TO_AUTOSCALE)) {
      return current.switchedTo(Mode.AUTOSCALE, storedBytes);
    }
    if (call.headers().isTrue(Header.MIGRATE_TO_MANUAL)) {
      return current.switchedTo(Mode.MANUAL, storedBytes);
    }
    JsonObject content = call.body().object("content").orElseThrow(() -> lacks("content"));
    Optional<JsonObject> autoscale = content.object(AUTOSCALE_SETTINGS);
    if (autoscale.isPresent() != (current.mode() == Mode.AUTOSCALE)) {
      Header migration =
          autoscale.isPresent() ? Header.MIGRATE_TO_AUTOSCALE : Header.MIGRATE_TO_MANUAL;
      throw Failure.BAD_REQUEST.because(
          "A replace cannot switch between manual and autoscale throughput. Send the header %s.",
          migration.wireName());
    }
    long ru =
        autoscale.isPresent()
            ? required(autoscale.get(), AUTOSCALE_MAXIMUM)
            : required(content, MANUAL_RATE);
    return current.changedTo(ru, storedBytes);
  }

  private static long required(JsonObject json, String name) {
    return json.integer(name).orElseThrow(() -> lacks(name));
  }

  private static RequestException lacks(String name) {
    return Failure.BAD_REQUEST.because("The offer needs the property '%s'.", name);
  }

  private static OfferOwner owner(Call call) {
    String rid = call.path().id(0);
    return call.engine().catalog().offerOwners().stream()
        .filter(owner -> owner.offer().orElseThrow().rid().equals(rid))
        .findFirst()
        .orElseThrow(() -> Failure.NOT_FOUND.because("The offer '%s' does not exist.", rid));
  }

  private static Response withMinimum(Response response, OfferOwner owner, Offer offer) {
    return response.with(Header.MIN_THROUGHPUT, offer.throughput().minimum(owner.scaledBytes()));
  }

  private static JsonObject json(OfferOwner owner, Offer offer) {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("id", offer.rid())
            .put("resource", owner.selfLink())
            .put("offerResourceId", owner.rid())
            .put("offerType", "Invalid")
            .put("offerVersion", "V2")
            .put("content", content(offer.throughput(), owner.scaledBytes()));
    return Resources.stamped(json, offer.rid(), "offers/" + offer.rid() + "/", offer.stamp())
        .build();
  }

  /** An autoscale offer shows, beside its maximum, the level that it idles at. */
  private static JsonObject content(Throughput throughput, long storedBytes) {
    boolean autoscale = throughput.mode() == Mode.AUTOSCALE;
    JsonObject.Builder content =
        JsonObject.builder()
            .put(MANUAL_RATE, autoscale ? throughput.ru() / 10 : throughput.ru())
            .put("offerIsRUPerMinuteThroughputEnabled", false)
            .put(
                "offerMinimumThroughputParameters",
                JsonObject.builder()
                    .put("maxThroughputEverProvisioned", throughput.highestEver())
                    .put("maxConsumedStorageEverInKB", storedBytes / 1024)
                    .build());
    if (autoscale) {
      content.put(
          AUTOSCALE_SETTINGS, JsonObject.of(AUTOSCALE_MAXIMUM, JsonNumber.of(throughput.ru())));
    }
    return content.build();
  }
}
