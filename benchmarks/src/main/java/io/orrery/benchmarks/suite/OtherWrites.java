package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Order;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.client.ContainerName;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** Replaces, patches and batches; small and large items; many containers; and space on disk. */
public final class OtherWrites implements Benchmark {
  private static final int CONNECTIONS = 64;
  private static final int BATCH = 20;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 500));
    Orrery orrery = orders.seed(run.orrery());
    orrery.stop();
    long stored = orders.stream().mapToLong(order -> Json.toBytes(order.toJson()).length).sum();
    double onDisk = PathUtils.sizeOfDirectory(orrery.data());
    run.report()
        .figure(
            "Bytes on disk for each byte sent, index included",
            Figure.number(onDisk / stored),
            Target.NONE);
    orrery.start();

    ContainerName name = orders.container();
    Duration time = run.seconds(2);
    List<Request> replaces =
        orders.randomRequests(order -> Request.replace(name, order.key(), order.toJson()));
    Wrk.drive(orrery, replaces, CONNECTIONS, run.seconds(5));
    Map<String, List<Request>> loads = new LinkedHashMap<>();
    loads.put("Replaces", replaces);
    loads.put("Patches", orders.randomRequests(order -> patch(name, order)));
    loads.put(
        "Batches of 20 upserts",
        IntStream.range(0, 20).mapToObj(i -> batch(name, orders.get(i))).toList());
    loads.put("Upserts of 100 bytes", upserts(List.of(name), 100, 2000));
    loads.put("Upserts of 1 MB", upserts(List.of(name), 1 << 20, 16));
    loads.put(
        "Upserts of 100 bytes, 500 containers",
        upserts(containers(orrery, run.size(500, 5)), 100, 2000));
    for (Map.Entry<String, List<Request>> load : loads.entrySet()) {
      run.report()
          .figure(load.getKey(), Wrk.rate(orrery, load.getValue(), CONNECTIONS, time), Target.NONE);
    }
    run.report()
        .figure("Replaces, one connection", Wrk.rate(orrery, replaces, 1, time), Target.NONE);
    List<Request> reads =
        orders.randomRequests(order -> Request.read(name, order.key(), order.id()));
    run.report()
        .figure("Point reads, one connection", Wrk.rate(orrery, reads, 1, time), Target.NONE);
    JsonString largeKey = new JsonString("c0");
    List<Request> large = upserts(List.of(name), 1 << 20, 1);
    orrery.callAll(large.stream());
    List<Request> largeRead = List.of(Request.read(name, PartitionKey.of(largeKey), "sized-0"));
    run.report()
        .figure("Point reads of 1 MB", Wrk.rate(orrery, largeRead, CONNECTIONS, time), Target.NONE);
    run.report().note("Requests a second over 64 connections, unless one is named.");
  }

  private static Request patch(ContainerName name, Order order) {
    JsonValue body =
        Json.parse("{\"operations\":[{\"op\":\"incr\",\"path\":\"/quantity\",\"value\":1}]}");
    return Request.of(Verb.PATCH, name.path().child("docs", order.id()), body).within(order.key());
  }

  private static Request batch(ContainerName name, Order order) {
    List<JsonObject> operations = new ArrayList<>();
    for (int i = 0; i < BATCH; i++) {
      JsonObject item = order.toJson().toBuilder().put("id", "batched-" + i).build();
      operations.add(
          JsonObject.builder().put("operationType", "Upsert").put("resourceBody", item).build());
    }
    return Request.of(Verb.POST, name.path().child("docs"), JsonArray.copyOf(operations))
        .within(order.key())
        .with(Header.IS_BATCH, "true")
        .expecting(reply -> reply.status() == 200);
  }

  private static List<ContainerName> containers(Orrery orrery, int count) {
    List<ContainerName> names =
        IntStream.range(0, count).mapToObj(i -> new ContainerName("many", "c" + i)).toList();
    names.forEach(name -> orrery.createContainer(name, Orders.KEY, 1));
    return names;
  }

  private static List<Request> upserts(List<ContainerName> names, int bytes, int count) {
    List<Request> requests = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      byte[] noise = new byte[(bytes - 50) / 2];
      new SplittableRandom(i).nextBytes(noise);
      JsonObject item =
          JsonObject.builder()
              .put("id", "sized-" + i)
              .put("customerId", "c" + i)
              .put("text", HexFormat.of().formatHex(noise))
              .build();
      requests.add(
          Request.create(names.get(i % names.size()), Orders.KEY.keyOf(item), item)
              .with(Header.IS_UPSERT, "true"));
    }
    return requests;
  }
}
