package io.orrery.trust.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.orrery.api.Api;
import io.orrery.api.auth.Authorizer;
import io.orrery.api.auth.Credentials;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.engine.Engine;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.catalog.Ownership;
import io.orrery.engine.catalog.Provisioning;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.engine.metering.ThrottleMode;
import io.orrery.jobs.Jobs;
import io.orrery.model.Json;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.HttpDate;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.script.Scripts;
import io.orrery.store.RocksStore;
import io.orrery.store.Store;
import io.orrery.testing.TestServer;
import io.orrery.transport.Connections;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/** A whole server but for its sockets, which signs what it is sent and notes any 5xx. */
final class Subject implements AutoCloseable {
  static final String ITEMS = "/dbs/d/colls/c/docs";
  static final String KEY = "[\"p\",1]";

  private static final String ITEM =
      "{'id':'a','k':'p','n':%d,'list':[1,'b',null,[2],{'x':3}],'o':{'b':true},'v':[%<d,1,0],"
          + "'text':'a red fox','at':{'type':'Point','coordinates':[%<d,2]}}";
  private static final int ITEM_COUNT = 6;

  private final AccountKey key = AccountKey.wellKnown();
  private final Store store = RocksStore.inMemory();
  private final Engine engine;
  private final Jobs jobs;
  private final Scripts scripts;
  private final Api api;
  private final String rid;
  private final List<String> faults = new ArrayList<>();

  private int served;

  Subject() {
    var settings =
        new EngineSettings(ThrottleMode.NEVER, Provisioning.DEFAULT, new IndexSettings(1, true));
    engine = new Engine(store, null, settings, Clock.systemUTC(), Ownership.SOLE);
    jobs = new Jobs(engine);
    scripts = new Scripts(engine);
    var authorizer = new Authorizer(key, Credentials.NONE, Clock.systemUTC());
    api = new Api(engine, jobs, scripts, authorizer, null, Runnable::run);

    create("/dbs", new Headers(), "{'id':'d'}");
    create("/dbs/d/users", new Headers(), "{'id':'u'}");
    rid =
        create(
            "/dbs/d/colls",
            new Headers().set(Header.OFFER_THROUGHPUT, 20_000),
            Seeds.resource("/fuzz/container.json"));
    for (int n = 1; n <= ITEM_COUNT; n++) {
      create(
          ITEMS, new Headers().set(Header.PARTITION_KEY, "[\"p\"," + n + "]"), ITEM.formatted(n));
    }
  }

  private String create(String feed, Headers headers, String json) {
    Response response = send(Verb.POST, feed, headers, Json.toBytes(TestServer.json(json)));
    return Json.parseObject(response.body()).requiredString("_rid");
  }

  /** How many requests have succeeded. */
  int served() {
    return served;
  }

  String containerRid() {
    return rid;
  }

  Response send(Verb verb, String path, Headers headers, byte[] body) {
    var origin = new Request.Origin(false, "localhost");
    return serve(new Request(verb, ResourcePath.parse(path), "", headers, body, origin)).join();
  }

  /** Sends bytes through a transport. Closing the connection is an answer too. */
  void connect(BiConsumer<Service, ChannelPipeline> transport, byte[] bytes) {
    var channel =
        new EmbeddedChannel() {
          @Override
          protected SocketAddress localAddress0() {
            return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
          }
        };
    new Connections(1, Long.MAX_VALUE, Long.MAX_VALUE).admit(channel);
    transport.accept(this::serve, channel.pipeline());
    try {
      channel.writeInbound(Unpooled.wrappedBuffer(bytes));
      channel.finishAndReleaseAll();
    } catch (DecoderException malformed) {
      channel.releaseOutbound();
    }
  }

  private CompletableFuture<Response> serve(Request request) {
    if (!request.headers().has(Header.AUTHORIZATION)) {
      sign(request);
    }
    Response response = api.serve(request).join();
    served += response.status() < 400 ? 1 : 0;
    if (response.status() >= 500) {
      faults.add(response.status() + " " + new String(response.body(), UTF_8));
    }
    return CompletableFuture.completedFuture(response);
  }

  private void sign(Request request) {
    String date = HttpDate.format(Instant.now());
    try {
      String signature = key.authorization(request.verb(), request.subject(), date);
      request.headers().set(Header.MS_DATE, date).set(Header.AUTHORIZATION, signature);
    } catch (RequestException badlyEncodedUrl) {
      request.headers().set(Header.AUTHORIZATION, "none");
    }
  }

  /** Fails if any request since the last check met a fault. */
  void check() {
    List<String> found = List.copyOf(faults);
    faults.clear();
    assertThat(found).isEmpty();
  }

  @Override
  public void close() {
    scripts.close();
    jobs.close();
    engine.close();
    store.close();
  }
}
