package io.orrery.api.items;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.orrery.api.call.Call;
import io.orrery.api.call.FeedBody;
import io.orrery.api.call.Response;
import io.orrery.api.call.Scopes;
import io.orrery.engine.feed.Change;
import io.orrery.engine.feed.FeedPage;
import io.orrery.engine.feed.FeedPosition;
import io.orrery.engine.feed.FeedRequest;
import io.orrery.engine.feed.FeedRequest.Mode;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.HttpDate;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The change feed, in both modes. Its token is the response's etag. */
public final class ChangeFeed {
  private static final String NOW = "*";

  private ChangeFeed() {}

  public static Response read(Call call) {
    FeedPage page;
    FeedRequest request;
    // The view comes first. A range id that is still live afterwards is live in the view too, so a
    // split cannot turn the plain number that an SDK expects into a token of several ranges.
    try (ContainerView view = call.engine().reader().view(call.container())) {
      request = request(call);
      page = FeedPage.read(view, request, call.meter());
    }
    Response response =
        page.changes().isEmpty()
            ? Response.empty(Response.NOT_MODIFIED).with(Header.ITEM_COUNT, 0)
            : rows(call, request.mode(), page);
    return response.with(Header.ETAG, "\"" + page.next() + "\"");
  }

  private static FeedRequest request(Call call) {
    Headers headers = call.headers();
    Mode mode = mode(headers.get(Header.INCREMENTAL).orElseThrow());
    if (mode == Mode.ALL_VERSIONS_AND_DELETES && !headers.has(Header.IF_NONE_MATCH)) {
      throw Failure.BAD_REQUEST.because(
          "The feed of all versions and deletes starts from now or from a token, not from the"
              + " beginning or a time. Send If-None-Match: * to start from now.");
    }
    long since = headers.get(Header.IF_MODIFIED_SINCE).map(ChangeFeed::seconds).orElse(0L);
    return new FeedRequest(mode, Scopes.of(call), position(headers), since, call.pageSize());
  }

  private static Mode mode(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "incremental feed" -> Mode.LATEST_VERSION;
      case "full-fidelity feed" -> Mode.ALL_VERSIONS_AND_DELETES;
      default ->
          throw Failure.BAD_REQUEST.because(
              "A-IM must be 'Incremental Feed' or 'Full-Fidelity Feed', not '%s'.", name);
    };
  }

  private static @Nullable FeedPosition position(Headers headers) {
    String token = headers.get(Header.IF_NONE_MATCH).orElse("0").replace("\"", "");
    return token.equals(NOW) ? null : FeedPosition.parse(token);
  }

  private static long seconds(String date) {
    return HttpDate.parse(date)
        .orElseThrow(
            () ->
                Failure.BAD_REQUEST.because(
                    "If-Modified-Since must be a date such as 'Thu, 01 Jan 2026 00:00:00 GMT'."))
        .getEpochSecond();
  }

  private static Response rows(Call call, Mode mode, FeedPage page) {
    boolean enveloped =
        mode == Mode.ALL_VERSIONS_AND_DELETES || call.headers().has(Header.FEED_WIRE_FORMAT);
    KeyDefinition key = call.container().key();
    var body = new FeedBody(call.container().rid(), "Documents");
    var row = new ByteArrayBuilder();
    for (Change change : page.changes()) {
      row.reset();
      if (enveloped) {
        writeEnvelope(change, key, row);
      } else {
        writeItemWithLsn(change, row);
      }
      body.add(row.toByteArray());
    }
    return body.toResponse();
  }

  private static void writeItemWithLsn(Change change, ByteArrayBuilder row) {
    StoredItem item = change.item();
    row.write(item.bytes(), StoredItem.JSON_OFFSET, item.size() - "}".length());
    row.write(ascii(",\"_lsn\":" + change.entry().position().lsn() + "}"));
  }

  private static void writeEnvelope(Change change, KeyDefinition key, ByteArrayBuilder row) {
    row.write('{');
    if (!change.entry().kind().removesItem()) {
      row.write(ascii("\"current\":"));
      row.write(change.item().bytes(), StoredItem.JSON_OFFSET, change.item().size());
      row.write(',');
    }
    row.write(ascii("\"metadata\":"));
    row.write(Json.toBytes(metadata(change.entry(), key)));
    row.write('}');
  }

  private static JsonObject metadata(LogEntry entry, KeyDefinition key) {
    JsonObject.Builder metadata =
        JsonObject.builder()
            .put("operationType", operationType(entry.kind()))
            .put("lsn", entry.position().lsn())
            .put("crts", entry.seconds());
    if (entry.previous() != null) {
      metadata.put("previousImageLSN", entry.previous().lsn());
    }
    if (entry.kind() == LogEntry.Kind.EXPIRE) {
      metadata.put("timeToLiveExpired", true);
    }
    if (entry.kind().removesItem()) {
      metadata.put("id", entry.address().id());
      metadata.put("partitionKey", byPath(key, entry.address().key().value()));
    }
    return metadata.build();
  }

  private static String operationType(LogEntry.Kind kind) {
    return switch (kind) {
      case CREATE -> "create";
      case REPLACE -> "replace";
      case DELETE, EXPIRE -> "delete";
    };
  }

  private static JsonObject byPath(KeyDefinition key, PartitionKey value) {
    JsonObject.Builder levels = JsonObject.builder();
    for (int level = 0; level < value.size(); level++) {
      levels.put(String.join("/", key.paths().get(level).names()), value.levels().get(level));
    }
    return levels.build();
  }

  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }
}
