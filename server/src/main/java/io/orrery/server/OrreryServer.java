package io.orrery.server;

import io.netty.util.NetUtil;
import io.orrery.api.Api;
import io.orrery.api.auth.Authorizer;
import io.orrery.direct.DirectTransport;
import io.orrery.engine.Engine;
import io.orrery.engine.ThreadPool;
import io.orrery.engine.catalog.Ownership;
import io.orrery.http.HttpTransport;
import io.orrery.http.PublicFiles;
import io.orrery.jobs.Jobs;
import io.orrery.store.DataDirectory;
import io.orrery.store.RocksStore;
import io.orrery.store.Store;
import java.net.InetAddress;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** A running server. It answers requests from the moment that {@link #start} returns. */
public final class OrreryServer implements AutoCloseable {
  private static final int WORKER_THREADS = 16;

  private final ServerSettings settings;

  /** Closed newest first, so that nothing outlives what it uses. */
  private final Deque<AutoCloseable> parts;

  private final Engine engine;
  private final SharedPort port;

  public static OrreryServer start(ServerSettings settings) {
    return start(settings, Clock.systemUTC());
  }

  /** Starts a server whose budgets, timestamps and expiry follow a clock. Signatures never do. */
  public static OrreryServer start(ServerSettings settings, Clock clock) {
    Deque<AutoCloseable> parts = new ArrayDeque<>();
    try {
      return new OrreryServer(settings, clock, parts);
    } catch (RuntimeException e) {
      closeAll(parts);
      throw e;
    }
  }

  private OrreryServer(ServerSettings settings, Clock clock, Deque<AutoCloseable> parts) {
    this.settings = settings;
    this.parts = parts;
    DataDirectory data = settings.data() == null ? null : own(DataDirectory.open(settings.data()));
    Store store = own(data == null ? RocksStore.inMemory() : RocksStore.open(data.store()));
    engine =
        own(
            new Engine(
                store,
                data == null ? null : data.index(),
                settings.engine(),
                clock,
                Ownership.SOLE));
    Jobs jobs = own(new Jobs(engine));
    jobs.start();
    ThreadPool workers = own(new ThreadPool("worker", WORKER_THREADS));

    var api =
        new Api(
            engine,
            jobs,
            new Authorizer(settings.key(), settings.metricsToken(), Clock.systemUTC()),
            workers);
    var certificates =
        new Certificates(
            data == null ? null : data.certificate(),
            certificateHosts(),
            Clock.systemUTC(),
            workers);
    var http = new HttpTransport(new PublicFiles(api, certificates::pem));
    var direct = new DirectTransport(api);
    port =
        own(
            new SharedPort(
                settings.address(), () -> new ProtocolDetector(certificates, http, direct)));
  }

  private <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }

  private List<String> certificateHosts() {
    return Stream.of("localhost", "127.0.0.1", "::1", reachableHost()).distinct().toList();
  }

  private String reachableHost() {
    InetAddress address = settings.address().getAddress();
    return address.isAnyLocalAddress() ? "127.0.0.1" : settings.address().getHostString();
  }

  public ServerSettings settings() {
    return settings;
  }

  public Engine engine() {
    return engine;
  }

  public int port() {
    return port.port();
  }

  /** Where a client on this machine connects, without TLS. */
  public URI endpoint() {
    return URI.create("http://" + NetUtil.toSocketAddressString(reachableHost(), port()));
  }

  /** Stops listening, finishes the work under way, and closes the store. */
  @Override
  public synchronized void close() {
    closeAll(parts);
  }

  private static void closeAll(Deque<AutoCloseable> parts) {
    while (!parts.isEmpty()) {
      try {
        parts.pop().close();
      } catch (Exception e) {
        LoggerFactory.getLogger(OrreryServer.class).error("The server did not stop cleanly", e);
      }
    }
  }
}
