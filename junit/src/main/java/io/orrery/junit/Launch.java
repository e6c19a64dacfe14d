package io.orrery.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** A way to start the server. */
record Launch(List<String> flags, String key) {
  private static final String LISTENING = "Now listening on: ";

  /** Starts a server, which stops when this JVM ends and so closes its standard input. */
  Orrery start() {
    // Azure's SDK would otherwise ask the cloud's metadata address where it is running.
    System.getProperties().putIfAbsent("COSMOS.DISABLE_IMDS_ACCESS", "true");
    try {
      Process process = command().start();
      URI endpoint = awaitReady(process);
      var controls = new Controls(endpoint, key);
      Trust.add(controls.certificate());
      return new Orrery(process, endpoint, key, controls);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot start Orrery", e);
    }
  }

  private ProcessBuilder command() throws IOException {
    List<String> words = new ArrayList<>(Installation.launcher());
    words.addAll(List.of("serve", "--test-controls", "--stop-at-eof", "--no-emulator-variables"));
    words.addAll(flags);
    if (lacks("--port")) {
      words.add("--port=0");
    }
    if (lacks("--throttle")) {
      words.add("--throttle=never");
    }
    if (lacks("--data") && lacks("--in-memory")) {
      words.add("--in-memory");
    }
    var command = new ProcessBuilder(words).redirectErrorStream(true);
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command.environment().put("ORRERY_ACCOUNT_KEY", key);
    return command;
  }

  private boolean lacks(String option) {
    return flags.stream().noneMatch(flag -> flag.equals(option) || flag.startsWith(option + "="));
  }

  private static URI awaitReady(Process process) throws IOException {
    BufferedReader output = process.inputReader(UTF_8);
    var said = new StringBuilder();
    URI endpoint = null;
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(LISTENING)) {
        endpoint = URI.create(line.substring(LISTENING.length()));
      } else if (line.equals("Started") && endpoint != null) {
        passOnLog(output);
        return endpoint;
      }
      said.append(line).append('\n');
    }
    throw new IOException("Orrery ended before it was ready:\n" + said);
  }

  private static void passOnLog(BufferedReader output) {
    var thread = new Thread(() -> output.lines().forEach(System.err::println), "orrery-log");
    thread.setDaemon(true);
    thread.start();
  }
}
