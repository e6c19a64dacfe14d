package io.orrery.sdk.writes;

import static io.orrery.sdk.harness.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.ChangeFeedProcessor;
import com.azure.cosmos.ChangeFeedProcessorBuilder;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.ChangeFeedProcessorOptions;
import com.azure.cosmos.models.ChangeFeedProcessorState;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

class ChangeFeedProcessorTest {
  private static final Duration PATIENCE = Duration.ofSeconds(120);
  private static final Duration POLL = Duration.ofMillis(100);

  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final Set<String> busyWorkers = ConcurrentHashMap.newKeySet();
  private int written;

  private static ChangeFeedProcessorBuilder worker(
      Sdk sdk, CosmosContainer source, CosmosContainer leases, String name, int maxLeases) {
    return new ChangeFeedProcessorBuilder()
        .hostName(name)
        .feedContainer(sdk.async(source))
        .leaseContainer(sdk.async(leases))
        .options(
            new ChangeFeedProcessorOptions()
                .setStartFromBeginning(true)
                .setMaxScaleCount(maxLeases)
                .setFeedPollDelay(POLL)
                .setLeaseAcquireInterval(Duration.ofMillis(300))
                .setLeaseRenewInterval(Duration.ofSeconds(1))
                .setLeaseExpirationInterval(Duration.ofSeconds(5)));
  }

  private ChangeFeedProcessor started(ChangeFeedProcessorBuilder builder, String name) {
    ChangeFeedProcessor processor =
        builder
            .handleLatestVersionChanges(
                changes -> {
                  busyWorkers.add(name);
                  changes.forEach(change -> seen.add(change.getCurrent().get("id").asText()));
                })
            .buildChangeFeedProcessor();
    processor.start().block();
    return processor;
  }

  private void write(CosmosContainer source) {
    for (int end = written + 30; written < end; written++) {
      source.createItem(json("{'id':'i%d','port':'p%d'}", written, written));
    }
  }

  private void writeAround(Runnable change, CosmosContainer source) {
    write(source);
    change.run();
    write(source);
    await(() -> seen.size() == written);
  }

  private static void await(BooleanSupplier condition) {
    Flux.interval(POLL, Schedulers.boundedElastic())
        .onBackpressureDrop()
        .filter(tick -> condition.getAsBoolean())
        .blockFirst(PATIENCE);
  }

  private static int lag(ChangeFeedProcessor processor) {
    return processor.getCurrentState().block().stream()
        .mapToInt(ChangeFeedProcessorState::getEstimatedLag)
        .sum();
  }

  @SdkTest
  void twoWorkersMissNothingAcrossTwoSplitsAndAMerge(Sdk sdk) {
    CosmosContainer source = sdk.newContainer("/port", 20_000);
    CosmosContainer leases = sdk.newContainer("/id");
    var ranges = new Ranges(sdk, source);
    ChangeFeedProcessor one = started(worker(sdk, source, leases, "one", 1), "one");
    ChangeFeedProcessor two = started(worker(sdk, source, leases, "two", 0), "two");
    try {
      await(
          () -> {
            write(source);
            return busyWorkers.size() == 2;
          });
      writeAround(() -> ranges.split(0), source);
      writeAround(() -> ranges.split(1), source);
      // After a merge, leases share a range, and the SDK counts one's changes in the other's lag.
      await(() -> lag(two) == 0);
      writeAround(() -> ranges.mergeTo(2), source);
      assertThat(seen).hasSize(written);
    } finally {
      one.stop().block();
      two.stop().block();
    }
  }

  @SdkTest
  void estimatesTheLagOfAStoppedProcessor(Sdk sdk) {
    CosmosContainer source = sdk.newContainer("/port");
    var stopped = new AtomicBoolean();
    ChangeFeedProcessor processor =
        worker(sdk, source, sdk.newContainer("/id"), "one", 0)
            .handleChanges(
                items -> {
                  // The SDK can read one more page after it has stopped, which must not move its
                  // lease.
                  if (stopped.get()) {
                    throw new IllegalStateException("The processor has stopped.");
                  }
                  items.forEach(item -> seen.add(item.get("id").asText()));
                })
            .buildChangeFeedProcessor();
    write(source);
    processor.start().block();
    await(() -> seen.size() == written && lag(processor) == 0);
    processor.stop().block();
    stopped.set(true);

    write(source);

    assertThat(lag(processor)).isEqualTo(30);
  }
}
