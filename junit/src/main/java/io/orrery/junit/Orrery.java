package io.orrery.junit;

import com.grack.nanojson.JsonObject;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.function.Executable;

/**
 * A running server, and what a test can do to it. A container is named as in {@code shop/orders}.
 *
 * <p>The controls and measurements concern the whole server, so tests that use them must not run in
 * parallel with others on it.
 */
public final class Orrery {
  private final Process process;
  private final URI endpoint;
  private final String key;
  private final Controls controls;

  Orrery(Process process, URI endpoint, String key, Controls controls) {
    this.process = process;
    this.endpoint = endpoint;
    this.key = key;
    this.controls = controls;
  }

  /** The {@code https} endpoint, for gateway and Direct mode alike. */
  public String endpoint() {
    return endpoint + "/";
  }

  public String key() {
    return key;
  }

  public String connectionString() {
    return "AccountEndpoint=" + endpoint() + ";AccountKey=" + key + ";";
  }

  /** The certificate as PEM, for clients outside this JVM. */
  public String certificate() {
    return controls.certificate();
  }

  /** The server's process id, for a profiler or a debugger. */
  public long pid() {
    return process.pid();
  }

  /** Deletes every database and job, cancels failures, and puts the clock right. */
  public void reset() {
    controls.call("POST", "reset");
  }

  /** Moves the clock of {@code _ts} and time to live forwards, by whole seconds. */
  public void advanceClock(Duration time) {
    controls.call(
        "POST", "clock", JsonObject.builder().value("advanceSeconds", time.toSeconds()).done());
  }

  /** Makes the next requests about items fail. An SDK's own retries count among them. */
  public void failNext(int requests, Failure failure) {
    controls.call("POST", "faults", fault(requests, failure));
  }

  /** As {@link #failNext(int, Failure)}, for one container. */
  public void failNext(int requests, Failure failure, String container) {
    JsonObject fault = fault(requests, failure);
    fault.put("container", container);
    controls.call("POST", "faults", fault);
  }

  private static JsonObject fault(int requests, Failure failure) {
    return JsonObject.builder().value("status", failure.status()).value("count", requests).done();
  }

  /** How many of the failures asked for have yet to happen. */
  public long pendingFailures() {
    return controls.call("GET", "faults").getLong("remaining");
  }

  /** Drops the failures that have yet to happen. This is done after each test. */
  public void cancelFailures() {
    controls.call("DELETE", "faults");
  }

  /** The ids of a container's physical partitions, in hash order. */
  public List<Integer> partitions(String container) {
    return controls
        .call("GET", Controls.pathOf(container, "partitions"))
        .getArray("partitions")
        .stream()
        .map(partition -> ((JsonObject) partition).getObject("range").getInt("id"))
        .toList();
  }

  /** Splits a physical partition in two, and returns when that is done. */
  public void split(String container, int partition) {
    JsonObject request = JsonObject.builder().value("range", partition).done();
    controls.call("POST", Controls.pathOf(container, "split"), request);
  }

  /** Merges physical partitions until so many are left, and returns when that is done. */
  public void merge(String container, int partitionsLeft) {
    JsonObject request = JsonObject.builder().value("to", partitionsLeft).done();
    controls.call("POST", Controls.pathOf(container, "merge"), request);
  }

  /** Runs some code, and says what it asked of the server. The test fails if the code throws. */
  public Usage measure(Executable code) {
    JsonObject before = controls.call("GET", "usage");
    Assertions.assertDoesNotThrow(code);
    return Usage.between(before, controls.call("GET", "usage"));
  }
}
