package io.orrery.script;

import io.orrery.api.items.ItemRequests;
import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.testing.TestServer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A container with the key {@code /port}, whose scripts run under the key genoa. */
record ScriptFixture(ItemRequests items) {
  static final String GENOA = "['genoa']";

  private static final AtomicInteger NAMES = new AtomicInteger();

  ScriptFixture(TestServer server) {
    this(
        new ItemRequests(
            server.newContainer("/port", "{}", new Headers().set(Header.INITIAL_PARTITIONS, 3))));
  }

  Reply post(String feed, JsonValue body, Headers headers) {
    return send(feed, body, headers).join();
  }

  private CompletableFuture<Reply> send(String feed, JsonValue body, Headers headers) {
    ResourcePath path = items.container().name().path().child(feed.split("/", -1));
    return items.container().client().send(Verb.POST, path, headers, Json.toBytes(body));
  }

  Reply define(String feed, String id, String source) {
    return post(
        feed, JsonObject.builder().put("id", id).put("body", source).build(), new Headers());
  }

  void trigger(String id, String type, String operation, String source) {
    JsonObject.Builder trigger = JsonObject.builder().put("id", id).put("body", source);
    trigger.put("triggerType", type).put("triggerOperation", operation);
    post("triggers", trigger.build(), new Headers()).orThrow();
  }

  CompletableFuture<Reply> start(String source, JsonValue... arguments) {
    String id = "p" + NAMES.incrementAndGet();
    define("sprocs", id, source).orThrow();
    return send("sprocs/" + id, JsonArray.of(arguments), ItemRequests.key(GENOA));
  }

  /** Runs statements as a procedure, in which {@code out} sets the response. */
  Reply run(String statements) {
    String out = "var link = __.getSelfLink(), out = __.response.setBody;";
    return start("function () { " + out + " " + statements + "\n}").join();
  }

  /** The response of {@link #run}, with single quotes for double ones. */
  String result(String statements) {
    return run(statements).orThrow().text().replace('"', '\'');
  }
}
