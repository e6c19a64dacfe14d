package io.orrery.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout and started as the container image starts it. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class ArchiveTest {
  @TempDir static Path outside;
  private static Path home;
  private static Process server;
  private static String log;

  @BeforeAll
  static void unpackAndServe() throws Exception {
    String name = "orrery-" + System.getProperty("orrery.version");
    Path archive = Shell.ROOT.resolve("distribution/target/" + name + ".tar.gz");
    Path parent = Files.createDirectory(outside.resolve("my tools"));
    Shell.run(Shell.command(parent, "tar", "-xzf", archive)).ok();
    home = parent.resolve(name);

    Path init = Files.createDirectory(outside.resolve("init"));
    Files.writeString(
        init.resolve("01.csh"),
        "mkdb Harbour\nmkcon Trips /fleet --database=Harbour\ncd Harbour\n"
            + "mkitem -container Trips '{\"id\":\"t1\",\"fleet\":\"north\"}'\n");

    ProcessBuilder command = installed(entryPoint()).redirectErrorStream(true);
    // These keep the image's defaults off this machine's network and out of its folders.
    command.command().addAll(List.of("--host", "127.0.0.1", "--health-port", "0"));
    command.command().addAll(List.of("--export-certificate", "copied/emulator.pem"));
    // What the modules of Testcontainers pass.
    command.command().addAll(List.of("--enable-explorer", "false"));
    command
        .environment()
        .putAll(
            Map.of(
                "PORT", "0",
                "PROTOCOL", "https",
                "DATA_PATH", "data",
                "ENABLE_TELEMETRY", "false",
                "ENABLE_INIT_DATA", "true",
                "INIT_PATH", init.toString(),
                "AZURE_COSMOS_EMULATOR_PARTITION_COUNT", "10"));
    server = command.start();
    log = readUntilStarted(server.getInputStream());
  }

  private static List<String> entryPoint() throws IOException {
    String dockerfile = Files.readString(Shell.ROOT.resolve("Dockerfile"));
    return Stream.of(find("ENTRYPOINT \\[\"(.*)\"]", dockerfile).split("\", \""))
        .map(word -> word.replace("/opt/orrery", home.toString()))
        .toList();
  }

  private static ProcessBuilder installed(List<String> words) {
    ProcessBuilder command = Shell.command(outside, words.toArray());
    command.environment().put("XDG_CACHE_HOME", outside.resolve("cache").toString());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return command;
  }

  private static String readUntilStarted(InputStream output) throws IOException {
    var text = new StringBuilder();
    while (text.indexOf("Started\r\n") < 0) {
      int next = output.read();
      assertThat(next).as("The server ended:%n%s", text).isNotNegative();
      text.append((char) next);
    }
    return text.toString();
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (server != null) {
      server.destroy();
      server.waitFor();
    }
  }

  @Test
  void theLogIsWhatTestFrameworksWaitFor() {
    assertThat(log)
        .containsOnlyOnce("Started")
        .containsPattern("Now listening on: https://127.0.0.1:\\d+\n")
        .endsWith("System is now fully ready to accept requests\nStarted\r\n");
    assertThat(log.lines().filter(line -> line.startsWith("Warning")))
        .singleElement()
        .asString()
        .contains("AZURE_COSMOS_EMULATOR_PARTITION_COUNT", "--enable-explorer");
  }

  @Test
  void probesAndTheCertificateNeedNoKey() throws Exception {
    assertThat(get(find("Health: +(\\S+)", log))).contains("\"ready\":true");
    assertThat(get(endpoint() + "/_explorer/emulator.pem"))
        .startsWith("-----BEGIN CERTIFICATE-----")
        .isEqualTo(Files.readString(outside.resolve("copied/emulator.pem")));
  }

  @Test
  void theInitialDataIsThereAtTheReadyLine() throws Exception {
    assertThat(orrery("export", "Harbour/Trips", "--endpoint", endpoint()))
        .isEqualTo("{\"id\":\"t1\",\"fleet\":\"north\"}\n");
    assertThat(outside.resolve("data/store")).isDirectory();
  }

  @Test
  void theFirstRunPreparedAQuickStartOutsideTheInstallation() throws IOException {
    try (Stream<Path> files = Files.walk(outside.resolve("cache"))) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .anyMatch(name -> name.endsWith(".jsa"))
          .anyMatch(name -> name.startsWith("librocksdbjni"));
    }
  }

  @Test
  void itHoldsWhatWindowsAndArmNeed() {
    assertThat(home.resolve("bin/orrery.cmd")).content().startsWith("@echo off\r\n");
    assertThat(home.resolve("lib")).isDirectoryContaining("glob:**epoll*linux-aarch_64.jar");
  }

  @Test
  void bashCompletesCommandsAndOptions() throws Exception {
    assumeTrue(Shell.has("bash"), "needs bash");
    Files.writeString(outside.resolve("completion"), orrery("completion"));
    String script =
        """
        source completion
        complete_line() {
          COMP_LINE=$1; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
          _complete_orrery; echo "${COMPREPLY[@]}"
        }
        complete_line 'orrery imp'
        complete_line 'orrery serve --in-m'
        """;
    assertThat(Shell.run(Shell.command(outside, "bash", "-c", script)).ok())
        .isEqualTo("import\n--in-memory\n");
  }

  @Test
  void theNodeExampleRuns() throws Exception {
    Path example = Shell.ROOT.resolve("examples/node");
    assumeTrue(
        Shell.has("node") && Files.exists(example.resolve("node_modules")),
        "needs Node, and `npm ci` in examples/node");
    ProcessBuilder node = Shell.command(example, "node", "index.js");
    node.environment().put("ORRERY_ENDPOINT", endpoint());
    String output = Shell.run(node).ok();
    double withKey = Double.parseDouble(find("By customerId: 2 orders, (\\S+) RU", output));
    double without = Double.parseDouble(find("By email: 2 orders, (\\S+) RU", output));
    assertThat(without).isGreaterThan(2 * withKey);
  }

  private static String orrery(String... arguments) throws Exception {
    ProcessBuilder command = installed(List.of(home.resolve("bin/orrery").toString()));
    command.command().addAll(List.of(arguments));
    return Shell.run(command).ok();
  }

  private static String endpoint() {
    return "http://" + find("Now listening on: https://(\\S+)", log);
  }

  private static String get(String url) throws Exception {
    HttpResponse<String> response =
        HttpClient.newHttpClient()
            .send(
                HttpRequest.newBuilder(URI.create(url)).build(),
                HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).isEqualTo(200);
    return response.body();
  }

  private static String find(String pattern, String text) {
    Matcher found = Pattern.compile(pattern).matcher(text);
    assertThat(found.find()).as("%s in:%n%s", pattern, text).isTrue();
    return found.group(1);
  }
}
