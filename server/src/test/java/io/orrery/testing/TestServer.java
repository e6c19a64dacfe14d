package io.orrery.testing;

import io.orrery.client.ClientSettings;
import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.KeyDefinition;
import io.orrery.server.OrreryServer;
import io.orrery.server.ServerSettings;
import java.net.URI;
import java.time.Clock;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** A server in this process, with a client of it. One can serve a whole class of tests. */
public final class TestServer implements AutoCloseable {
  public static final String DATABASE = "db";

  private static final AtomicInteger CONTAINERS = new AtomicInteger();

  private final ServerSettings settings;
  private final Clock clock;
  private OrreryServer server;
  private OrreryClient client;

  public TestServer() {
    this(ServerSettings.throwaway(), Clock.systemUTC());
  }

  public TestServer(ServerSettings settings, Clock clock) {
    this.settings = settings;
    this.clock = clock;
    start();
  }

  private void start() {
    server = OrreryServer.start(settings, clock);
    client = new OrreryClient(ClientSettings.of(server.endpoint(), settings.key()));
    client.createDatabase(DATABASE, new Headers());
  }

  /** Stops the server and starts it again on another port. Earlier clients are closed. */
  public void restart() {
    close();
    start();
  }

  public URI endpoint() {
    return server.endpoint();
  }

  public OrreryClient client() {
    return client;
  }

  public Engine engine() {
    return server.engine();
  }

  /** A new container with a key such as {@code /a,/b}. */
  public ContainerClient newContainer(String paths) {
    return newContainer(paths, "{}", new Headers());
  }

  /** A new container, with more of its definition and with headers such as its throughput. */
  public ContainerClient newContainer(String paths, String definition, Headers options) {
    var key = KeyDefinition.of(Arrays.stream(paths.split(",")).map(PropertyPath::parse).toList());
    JsonObject json =
        JsonObject.builder().put("partitionKey", key.toJson()).putAll(json(definition)).build();
    ContainerClient container =
        client.container(new ContainerName(DATABASE, "c" + CONTAINERS.incrementAndGet()));
    container.create(json, options);
    return container;
  }

  /** The engine's side of a container. */
  public Container live(ContainerClient container) {
    ContainerName name = container.name();
    return engine()
        .catalog()
        .database(name.database())
        .flatMap(database -> database.container(name.container()))
        .orElseThrow();
  }

  /** Creates an item under its own key, and returns the reply whatever its status. */
  public Reply create(ContainerClient container, JsonObject item) {
    return container.createItem(live(container).key().keyOf(item), item, new Headers()).join();
  }

  public Reply upsert(ContainerClient container, JsonObject item) {
    return container.upsertItem(live(container).key().keyOf(item), item, new Headers()).join();
  }

  /** JSON in which single quotes stand for double ones. */
  public static JsonObject json(String template, Object... values) {
    return Json.parseObject(template.replace('\'', '"').formatted(values));
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }
}
