package io.orrery.server;

import io.netty.util.NetUtil;
import io.orrery.api.Api;
import io.orrery.api.auth.Authorizer;
import io.orrery.api.call.Service;
import io.orrery.api.controls.MovableClock;
import io.orrery.api.controls.TestControls;
import io.orrery.cluster.ClusterNode;
import io.orrery.direct.DirectTransport;
import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Ownership;
import io.orrery.engine.threads.ThreadPool;
import io.orrery.http.Health;
import io.orrery.http.HostCheck;
import io.orrery.http.HttpTransport;
import io.orrery.http.PublicFiles;
import io.orrery.jobs.Jobs;
import io.orrery.model.HeapShares;
import io.orrery.script.Scripts;
import io.orrery.store.DataDirectory;
import io.orrery.store.RocksStore;
import io.orrery.store.Store;
import io.orrery.transport.Admission;
import io.orrery.workload.recording.Recorder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A running server. It answers requests from the moment that {@link #start} returns. */
public final class OrreryServer implements AutoCloseable {

  private static final String LOOPBACK = "127.0.0.1";

  private final ServerSettings settings;

  /** Closed newest first, so that nothing outlives what it uses. */
  private final Deque<AutoCloseable> parts;

  private final Engine engine;
  private final Recorder recorder;
  private final Certificates certificates;
  private final SharedPort port;
  private final @Nullable SharedPort healthPort;
  private final AtomicBoolean ready = new AtomicBoolean();

  /** Work that must be done through the API before any client can reach it. */
  public interface Preparation {
    void run(URI privateEndpoint) throws IOException;
  }

  public static OrreryServer start(ServerSettings settings) {
    return start(settings, Clock.systemUTC());
  }

  /** Starts a server whose budgets, timestamps and expiry follow a clock. Signatures never do. */
  public static OrreryServer start(ServerSettings settings, Clock clock) {
    return start(settings, clock, null);
  }

  /** Starts a server that listens only once it has been prepared. */
  public static OrreryServer start(
      ServerSettings settings, Clock clock, @Nullable Preparation preparation) {
    Deque<AutoCloseable> parts = new ArrayDeque<>();
    try {
      return new OrreryServer(settings, clock, preparation, parts);
    } catch (RuntimeException e) {
      closeAll(parts);
      throw e;
    }
  }

  private OrreryServer(
      ServerSettings settings,
      Clock baseClock,
      @Nullable Preparation preparation,
      Deque<AutoCloseable> parts) {
    this.settings = settings;
    this.parts = parts;
    healthPort = listenForProbes();
    var clock = new MovableClock(baseClock);
    DataDirectory data = settings.data() == null ? null : own(DataDirectory.open(settings.data()));
    ClusterSettings cluster = settings.cluster();
    ClusterNode node =
        cluster == null ? null : new ClusterNode(own(cluster.store().get()), cluster.beat());
    engine = own(openEngine(data, node, clock));
    Jobs jobs = own(new Jobs(engine));
    Scripts scripts = own(new Scripts(engine));
    ThreadPool workers = own(new ThreadPool("worker", HeapShares.WORKERS));

    var authorizer = new Authorizer(settings.key(), settings.credentials(), Clock.systemUTC());
    TestControls controls =
        settings.credentials().testControls() ? new TestControls(engine, jobs, clock) : null;
    var local = new Api(engine, jobs, scripts, authorizer, controls, workers);
    recorder = local.recorder();
    Service api = local;
    if (node == null) {
      jobs.start();
    } else {
      api = own(node).serve(engine, jobs, local);
    }

    certificates = certificates(data, workers);
    if (preparation != null) {
      prepare(preparation, api);
    }
    port = own(listen(settings.address(), settings.exposure().publish(api)));
    if (node != null) {
      node.join(advertised().orElse(endpoint().getAuthority()), certificatePem());
    }
    ready.set(true);
  }

  private Engine openEngine(@Nullable DataDirectory data, @Nullable ClusterNode node, Clock clock) {
    if (node != null) {
      // Apart from any index of the directory's own store, whose log is another.
      Path index = data == null ? null : node.indexFolderIn(data.root().resolve("cluster-index"));
      return new Engine(node.store(), index, settings.engine(), clock, node.ownership());
    }
    Store store = own(data == null ? RocksStore.inMemory() : RocksStore.open(data.store()));
    return new Engine(
        store, data == null ? null : data.index(), settings.engine(), clock, Ownership.SOLE);
  }

  private Optional<String> advertised() {
    return Optional.ofNullable(settings.cluster()).map(ClusterSettings::advertised);
  }

  private SharedPort listen(InetSocketAddress address, Service served) {
    var api = new Admission(HeapShares.UNDER_WAY_BYTES, served);
    // Whoever can connect here has found the server ready.
    var http =
        new HttpTransport(
            new Health(() -> true, new PublicFiles(keepPagesOut(api), certificates::pem)));
    var direct = new DirectTransport(api);
    return new SharedPort(address, () -> new ProtocolDetector(certificates, http, direct));
  }

  private @Nullable SharedPort listenForProbes() {
    Integer number = settings.exposure().healthPort();
    if (number == null) {
      return null;
    }
    var http = new HttpTransport(Health.alone(ready::get));
    var address = new InetSocketAddress(settings.address().getAddress(), number);
    return own(new SharedPort(address, () -> ProtocolDetector.plainOnly(http)));
  }

  private void prepare(Preparation preparation, Service api) {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (SharedPort hidden = listen(new InetSocketAddress(loopback, 0), api)) {
      preparation.run(url(loopback.getHostAddress(), hidden.port()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }

  private Certificates certificates(@Nullable DataDirectory data, Executor workers) {
    Exposure exposure = settings.exposure();

    var made =
        new Certificates(
            data == null ? null : data.certificate(), hostNames(), Clock.systemUTC(), workers);
    if (exposure.certificate() != null) {
      made.use(exposure.certificate());
    }
    return made;
  }

  private List<String> hostNames() {
    List<String> hosts = new ArrayList<>(List.of("localhost", LOOPBACK, "::1", reachableHost()));
    hosts.addAll(settings.exposure().hostNames());
    advertised().map(address -> URI.create("//" + address).getHost()).ifPresent(hosts::add);
    return hosts;
  }

  /** Only where loopback is all that protects the data. */
  private Service keepPagesOut(Service api) {
    boolean anyoneCanSign = settings.key().isWellKnown() || settings.credentials().anyEntraToken();
    if (!anyoneCanSign || !settings.address().getAddress().isLoopbackAddress()) {
      return api;
    }
    List<String> names = hostNames();
    Optional.ofNullable(settings.exposure().publicUrl()).map(URI::getHost).ifPresent(names::add);
    return new HostCheck(names, api);
  }

  private String reachableHost() {
    InetAddress address = settings.address().getAddress();
    return address.isAnyLocalAddress() ? LOOPBACK : settings.address().getHostString();
  }

  public ServerSettings settings() {
    return settings;
  }

  public Recorder recorder() {
    return recorder;
  }

  public Engine engine() {
    return engine;
  }

  public int port() {
    return port.port();
  }

  /** Where a client on this machine connects, without TLS. */
  public URI endpoint() {
    return url(reachableHost(), port());
  }

  /** Where the port for health probes is, if one was asked for. */
  public Optional<URI> healthEndpoint() {
    return Optional.ofNullable(healthPort).map(probes -> url(reachableHost(), probes.port()));
  }

  private static URI url(String host, int number) {
    return URI.create("http://" + NetUtil.toSocketAddressString(host, number));
  }

  /** The certificate that clients must trust. It is made now if need be. */
  public String certificatePem() {
    return certificates.pem().join();
  }

  /** Stops listening, finishes the work under way, and closes the store. */
  @Override
  public synchronized void close() {
    ready.set(false);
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
