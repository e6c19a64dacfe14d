package io.orrery.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.netty.util.internal.PlatformDependent;
import io.orrery.cli.serve.emulator.EmulatorArguments;
import io.orrery.server.Preloading;
import io.orrery.store.RocksLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Run once by the launchers, to make later starts quick. It unpacks the native libraries, which
 * would otherwise be unpacked at every start, and uses the common commands, so that the JVM can
 * archive the classes that they load.
 */
public final class Training {
  private static final String CONTAINER = "training/items";
  private static final String ITEMS =
      """
      {"id": "1", "shop": "north", "price": 1.5, "tags": ["a"]}
      {"id": "2", "shop": "south", "price": 2, "address": {"city": null}}
      """;

  private static final PrintWriter DISCARDED = new PrintWriter(Writer.nullWriter());
  private static final PrintWriter LOG = new PrintWriter(System.err, true, UTF_8);

  private Training() {}

  /** Takes the directory that later runs have as their {@code java.library.path}. */
  public static void main(String[] args) throws IOException {
    Path cache = Path.of(args[0]);
    unpack(RocksLibrary.resource(), cache);
    unpack(
        "META-INF/native/libnetty_transport_native_epoll_%s.so"
            .formatted(PlatformDependent.normalizedArch()),
        cache);

    Preloading.start();
    Path scratch = Files.createTempDirectory(cache, "training");
    String endpoint = serve();
    String file = Files.writeString(scratch.resolve("items.json"), ITEMS).toString();
    run(endpoint, "import", CONTAINER, file, "--partition-key", "/shop");
    run(endpoint, "query", CONTAINER, "SELECT c.id FROM c WHERE c.price > 1 ORDER BY c.price");
    run(endpoint, "query", CONTAINER, "SELECT VALUE COUNT(1) FROM c WHERE c.shop = 'north'");
    run(endpoint.replace("http:", "https:"), "export", CONTAINER);
    PathUtils.deleteDirectory(scratch);
    System.exit(0);
  }

  /** Replaces the file whole, since a running server may have the old one mapped. */
  private static void unpack(String resource, Path cache) throws IOException {
    try (InputStream library = ClassLoader.getSystemResourceAsStream(resource)) {
      if (library != null) {
        Path draft = Files.createTempFile(cache, "library", ".tmp");
        Files.copy(library, draft, REPLACE_EXISTING);
        Files.move(draft, cache.resolve(Path.of(resource).getFileName()), ATOMIC_MOVE);
      }
    }
  }

  /** Starts a server that lasts as long as the process, and returns its endpoint. */
  private static String serve() {
    var endpoint = new CompletableFuture<String>();
    var banner =
        new PrintWriter(Writer.nullWriter()) {
          @Override
          public void print(String line) {
            if (line.startsWith("Now listening on: ")) {
              URI address = URI.create(line.substring(line.indexOf("https:")).strip());
              endpoint.complete("http://" + address.getAuthority());
            }
          }
        };
    Runnable server =
        () -> {
          Main.run(banner, LOG, "serve", "--in-memory", "--port=0", EmulatorArguments.NO_VARIABLES);
          endpoint.completeExceptionally(new IllegalStateException("The server did not start."));
        };
    var thread = new Thread(server, "training-server");
    thread.setDaemon(true);
    thread.start();
    return endpoint.join();
  }

  private static void run(String endpoint, String... command) {
    Stream<String> arguments = Stream.concat(Stream.of(command), Stream.of("--endpoint", endpoint));
    Main.run(DISCARDED, LOG, arguments.toArray(String[]::new));
  }
}
