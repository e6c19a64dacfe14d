package io.orrery.diagnose.remedy;

import io.orrery.diagnose.traffic.Place;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.Shell;
import io.orrery.model.Words;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.partition.Throughput;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes Azure CLI commands for one container. Capitals stand for what the logs do not name. */
final class AzureCalls {
  private static final String API_VERSION = "?api-version=2025-05-01-preview";
  private static final String THROUGHPUT = "/throughputSettings/default/";
  private static final String COPY_JOB = "/copyJobs/rekey";
  private static final String CONTINUED = " \\\n    ";
  private static final Pattern ACCOUNT_PATH =
      Pattern.compile(
          "(?i)/subscriptions/([^/]+)/resourcegroups/([^/]+)/providers/[^/]+/databaseaccounts/([^/]+).*");

  private final String subscription;
  private final String group;
  private final String account;
  private final String database;
  private final String container;

  AzureCalls(Place place) {
    Matcher path = ACCOUNT_PATH.matcher(place.resourceId().toLowerCase(Locale.ROOT));
    boolean known = path.matches();
    subscription = known ? path.group(1) : "SUBSCRIPTION";
    group = known ? path.group(2) : "RESOURCE_GROUP";
    account = known ? path.group(3) : orElse(place.account().toLowerCase(Locale.ROOT), "ACCOUNT");
    database = orElse(place.database(), "DATABASE");
    container = orElse(place.container(), "CONTAINER");
  }

  private static String orElse(String name, String placeholder) {
    return name.isEmpty() ? placeholder : name;
  }

  String cli(String command, String options) {
    return containerCommand(command, container, options);
  }

  String throughputOption(Throughput.Mode mode, int ru) {
    return (mode == Throughput.Mode.AUTOSCALE ? "--max-throughput " : "--throughput ") + ru;
  }

  String create(String suffix, Throughput.Mode mode, int ru) {
    return containerCommand(
        "create",
        container + suffix,
        "--partition-key-path /NEW_KEY " + throughputOption(mode, ru));
  }

  private String containerCommand(String command, String name, String options) {
    return Words.format(
        "az cosmosdb sql container %s -g %s -a %s -d %s -n %s%s%s",
        command,
        Shell.word(group),
        Shell.word(account),
        Shell.word(database),
        Shell.word(name),
        CONTINUED,
        options);
  }

  String enableMerge() {
    return Words.format(
        "az cosmosdb update -g %s -n %s --enable-partition-merge true",
        Shell.word(group), Shell.word(account));
  }

  String merge(boolean dryRun) {
    return rest(
        "post",
        containerPath() + "/partitionMerge",
        JsonObject.of("isDryRun", JsonBoolean.of(dryRun)));
  }

  String retrieveDistribution() {
    JsonArray all = JsonArray.of(JsonObject.of("id", new JsonString("-1")));
    return rest(
        "post",
        containerPath() + THROUGHPUT + "retrieveThroughputDistribution",
        resource(JsonObject.of("physicalPartitionIds", all)));
  }

  /** With no targets, makes all shares equal. */
  String redistribute(Map<Integer, Integer> targets) {
    List<JsonValue> figures = new ArrayList<>();
    targets.forEach(
        (id, ru) ->
            figures.add(
                JsonObject.builder()
                    .put("id", id.toString())
                    .put("throughput", (long) ru)
                    .build()));
    JsonObject request =
        JsonObject.builder()
            .put("throughputPolicy", targets.isEmpty() ? "equal" : "custom")
            .put("targetPhysicalPartitionThroughputInfo", new JsonArray(figures))
            .put("sourcePhysicalPartitionThroughputInfo", JsonArray.EMPTY)
            .build();
    return rest("post", containerPath() + THROUGHPUT + "redistributeThroughput", resource(request));
  }

  String startCopy(String suffix) {
    JsonObject task =
        JsonObject.builder()
            .put("source", end(container))
            .put("destination", end(container + suffix))
            .build();
    JsonObject job =
        JsonObject.builder()
            .put("jobType", "NoSqlRUToNoSqlRU")
            .put("tasks", JsonArray.of(task))
            .build();
    JsonObject properties =
        JsonObject.builder().put("mode", "Online").put("jobProperties", job).build();
    return rest("put", accountPath() + COPY_JOB, JsonObject.of("properties", properties));
  }

  String completeCopy() {
    return rest("post", accountPath() + COPY_JOB + "/complete", JsonObject.EMPTY);
  }

  private JsonObject end(String name) {
    return JsonObject.builder().put("databaseName", database).put("containerName", name).build();
  }

  private static JsonObject resource(JsonObject content) {
    return JsonObject.of("properties", JsonObject.of("resource", content));
  }

  private static String rest(String method, String path, JsonObject body) {
    String command =
        "az rest --method " + method + CONTINUED + "--url " + Shell.word(path + API_VERSION);
    return body.size() == 0
        ? command
        : command + CONTINUED + "--body " + Shell.word(body.toString());
  }

  private String accountPath() {
    return pathOf(
        "subscriptions",
        subscription,
        "resourceGroups",
        group,
        "providers",
        "Microsoft.DocumentDB",
        "databaseAccounts",
        account);
  }

  private String containerPath() {
    return accountPath() + pathOf("sqlDatabases", database, "containers", container);
  }

  private static String pathOf(String... segments) {
    return "/" + ResourcePath.of(segments).encoded();
  }
}
