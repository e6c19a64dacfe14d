package io.orrery.sdk.partitions;

import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.PartitionKeyDefinition;
import com.azure.cosmos.models.ThroughputProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.RawRequest;
import io.orrery.sdk.harness.Sdk;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.StreamSupport;
import reactor.core.publisher.Flux;

/** A container as the SDK sees it, with what only Orrery's own API can do to it or tell of it. */
record Watched(Sdk sdk, CosmosContainer container) {

  static Watched create(Sdk sdk, String keyPaths, int throughput) {
    return new Watched(sdk, sdk.newContainer(keyPaths, throughput));
  }

  /** The SDK cannot send the headers that scale a container. */
  static Watched scaled(Sdk sdk, String keyPaths, int throughput, int storage, int load) {
    String name = Sdk.uniqueName("scaled");
    PartitionKeyDefinition key = Sdk.definition(keyPaths).getPartitionKeyDefinition();
    sdk.server()
        .request("POST", "/dbs/" + sdk.database().getId() + "/colls")
        .header("x-ms-offer-throughput", throughput)
        .header("x-orrery-storage-scale", storage)
        .header("x-orrery-load-scale", load)
        .json(
            "{'id':'%s','partitionKey':{'paths':['%s'],'kind':'%s','version':2}}",
            name, String.join("\",\"", key.getPaths()), key.getKind())
        .ok();
    return new Watched(sdk, sdk.database().getContainer(name));
  }

  /** Creates the items numbered from {@code first}, several at a time. */
  void load(int first, int count, IntFunction<ObjectNode> item) {
    CosmosAsyncContainer async = sdk.async(container);
    Flux.range(first, count).flatMap(number -> async.createItem(item.apply(number)), 8).blockLast();
  }

  void setThroughput(int ru) {
    container.replaceThroughput(ThroughputProperties.createManualThroughput(ru));
  }

  void post(String action, String body, Object... values) {
    orrery("POST", action).json(body, values).ok();
  }

  JsonNode report() {
    return orrery("GET", "partitions").ok().json();
  }

  /** One figure of each physical partition, such as {@code /range/bytes}. */
  List<Long> each(String pointer) {
    return StreamSupport.stream(report().get("partitions").spliterator(), false)
        .map(partition -> partition.at(pointer).asLong())
        .toList();
  }

  double largestToMean() {
    var bytes = each("/range/bytes").stream().mapToLong(Long::longValue).summaryStatistics();
    return bytes.getMax() / bytes.getAverage();
  }

  private RawRequest orrery(String verb, String action) {
    return sdk.server().request(verb, "/_orrery" + sdk.path(container) + "/" + action);
  }
}
