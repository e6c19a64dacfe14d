package io.orrery.trust;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.cli.Main;
import io.orrery.client.ClientSettings;
import io.orrery.client.OrreryClient;
import io.orrery.model.protocol.AccountKey;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code serve} command in a process with a small heap, which ends if that runs out. */
final class SmallServer implements AutoCloseable {
  static final AccountKey KEY = AccountKey.parse("YSBrZXkgdGhhdCBubyBsb2cgbWF5IHNob3c=");

  private static final Pattern ENDPOINT = Pattern.compile("Without TLS: (\\S+)/");

  private final Process process;
  private final Path log;
  private final URI endpoint;

  SmallServer(Path folder) throws Exception {
    log = folder.resolve("server.log");
    process =
        new ProcessBuilder(
                Data.jdkTool("java"),
                "-Xmx" + Effort.of("heapMegabytes", 192, 512) + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--port=0",
                "--stop-at-eof",
                "--no-emulator-variables",
                "--account-key=" + KEY.reveal(),
                "--data=" + folder.resolve("data"))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Data.await(() -> log().contains("Started") || !process.isAlive());
    Matcher banner = ENDPOINT.matcher(log());
    assertThat(banner.find()).as(log()).isTrue();
    endpoint = URI.create(banner.group(1));
  }

  URI endpoint() {
    return endpoint;
  }

  OrreryClient connect(int connections) {
    return new OrreryClient(ClientSettings.of(endpoint, KEY).withConnections(connections));
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  long descriptors() throws IOException {
    try (Stream<Path> open = Files.list(status("fd"))) {
      return open.count();
    }
  }

  /** The memory in use, on the heap and off it, without mapped files. */
  long residentMegabytes() throws IOException {
    return number("RssAnon:\\s+(\\d+)", Files.readString(status("status"))) >> 10;
  }

  /** The heap in use after a full collection. */
  long liveMegabytes() throws IOException {
    Process histogram =
        new ProcessBuilder(Data.jdkTool("jcmd"), "" + process.pid(), "GC.class_histogram").start();
    String table = new String(histogram.getInputStream().readAllBytes(), UTF_8);
    return number("Total\\s+\\d+\\s+(\\d+)", table) >> 20;
  }

  private Path status(String name) {
    return Path.of("/proc", Long.toString(process.pid()), name);
  }

  private static long number(String pattern, String text) {
    return Long.parseLong(
        Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow().group(1));
  }

  /** Sends SIGTERM, and waits for the process to end. */
  void terminate() {
    process.toHandle().destroy();
    process.onExit().join();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
