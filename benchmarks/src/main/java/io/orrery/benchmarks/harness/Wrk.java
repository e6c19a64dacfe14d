package io.orrery.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.JsonRecords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Sends requests as fast as a server answers, through {@code wrk}. Every status must be a success.
 * Reading every body would slow the driver, so a sample of them is judged before and after.
 */
public final class Wrk {
  private static final int SAMPLED_ANSWERS = 10;
  private static final long SERIALS_PER_RUN = 100_000_000;
  private static final AtomicLong NEXT_SERIAL = new AtomicLong();

  /** What one spell of load came to. */
  public record Result(long answered, long failed, long micros) {
    public Figure rate() {
      return Figure.rate(answered, Duration.ofNanos(micros * 1000));
    }
  }

  private Wrk() {}

  /** The rate after a warm-up that lasts as long as the measurement. */
  public static Figure rate(Server server, List<Request> requests, int connections, Duration time)
      throws IOException {
    return rate(server, server.endpoint().toString(), requests, connections, time);
  }

  /** As {@link #rate}, over TLS on the same port. */
  public static Figure rateOverTls(
      Orrery server, List<Request> requests, int connections, Duration time) throws IOException {
    return rate(server, "https://" + server.endpoint().getAuthority(), requests, connections, time);
  }

  private static Figure rate(
      Server server, String url, List<Request> requests, int connections, Duration time)
      throws IOException {
    drive(server, url, requests, connections, time);
    return drive(server, url, requests, connections, time).rate();
  }

  /** Sends the requests in turn, over and over, with no warm-up. */
  public static Result drive(Server server, List<Request> requests, int connections, Duration time)
      throws IOException {
    return drive(server, server.endpoint().toString(), requests, connections, time);
  }

  private static Result drive(
      Server server, String url, List<Request> requests, int connections, Duration time)
      throws IOException {
    Path script = server.directory().resolve("replay.lua");
    Files.write(script, IOUtils.resourceToByteArray("/replay.lua"));
    Path file = Files.write(server.directory().resolve("requests"), joined(server, requests));
    var wrk =
        new ProcessBuilder(
            "wrk",
            "--threads=1",
            "--connections=" + connections,
            "--duration=" + time.toSeconds(),
            "--timeout=60",
            "--script=" + script,
            url,
            "--",
            file.toString(),
            Request.SERIAL,
            Long.toString(NEXT_SERIAL.addAndGet(SERIALS_PER_RUN)));

    server.callAll(sample(requests));
    String output = Processes.output(wrk);
    String summary = output.substring(output.lastIndexOf('{'));
    Result result = JsonRecords.parse(summary.getBytes(UTF_8), Result.class);
    Run.require(result.failed() == 0 && result.answered() > 0, "Requests failed:%n%s", output);
    server.callAll(sample(requests));
    return result;
  }

  /** A request with a serial number cannot be repeated; its benchmark must check what it did. */
  private static Stream<Request> sample(List<Request> requests) {
    return requests.stream()
        .limit(SAMPLED_ANSWERS)
        .filter(request -> !new String(request.body(), UTF_8).contains(Request.SERIAL));
  }

  private static byte[] joined(Server server, List<Request> requests) {
    var all = new ByteArrayOutputStream();
    for (Request request : requests) {
      if (all.size() > 0) {
        all.write(0);
      }
      all.writeBytes(wireForm(server, request));
    }
    return all.toByteArray();
  }

  static byte[] wireForm(Server server, Request request) {
    var text = new StringBuilder();
    text.append(request.verb()).append(" /").append(request.path().encoded());
    text.append(" HTTP/1.1\r\nhost: ").append(server.endpoint().getAuthority());
    text.append("\r\ncontent-length: ").append(request.body().length).append("\r\n");
    request
        .signedHeaders()
        .forEach(
            (header, value) ->
                text.append(header.wireName()).append(": ").append(value).append("\r\n"));
    return text.append("\r\n").append(new String(request.body(), UTF_8)).toString().getBytes(UTF_8);
  }
}
