package io.orrery.diagnose.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.orrery.client.ContainerName;
import io.orrery.diagnose.logs.LogTable;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.RequestLog;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The files of an export: one for each table, or one {@code AzureDiagnostics} for them all. */
final class LogFolder implements Closeable {
  private static final List<String> COMMON =
      List.of(
          "TimeGenerated", "AccountName", "DatabaseName", "CollectionName", "RegionName", "Type");

  private static final Map<String, String> LEGACY_NAMES =
      Map.ofEntries(
          Map.entry("AccountName", "Resource"),
          Map.entry("DatabaseName", "databaseName_s"),
          Map.entry("CollectionName", "collectionName_s"),
          Map.entry("RegionName", "regionName_s"),
          Map.entry("Type", "Category"),
          Map.entry("PartitionKey", "partitionKey_s"),
          Map.entry("PartitionKeyRangeId", "partitionKeyRangeId_s"),
          Map.entry("PartitionId", "partitionId_g"),
          Map.entry("OperationName", "operationType_s"),
          Map.entry("RequestCharge", "requestCharge_s"),
          Map.entry("RequestLength", "requestLength_s"),
          Map.entry("ResponseLength", "responseLength_s"),
          Map.entry("StatusCode", "statusCode_s"),
          Map.entry("SizeKb", "sizeKb_d"),
          Map.entry("ActivityId", "activityId_g"));

  private final ContainerName container;
  private final boolean legacy;
  private final Map<LogTable, TableWriter> writers = new EnumMap<>(LogTable.class);
  private final List<Path> files = new ArrayList<>();

  LogFolder(Path folder, ContainerName container, boolean json, boolean legacy) throws IOException {
    this.container = container;
    this.legacy = legacy;
    Files.createDirectories(folder);
    List<LogTable> tables = List.of(LogTable.values());
    Map<String, List<LogTable>> tablesByFile =
        tables.stream()
            .collect(
                Collectors.groupingBy(
                    table -> legacy ? "AzureDiagnostics" : table.tableName(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (var entry : tablesByFile.entrySet()) {
      Path file = folder.resolve(entry.getKey() + (json ? ".json" : ".csv"));
      Stream<String> own = entry.getValue().stream().flatMap(table -> columnsOf(table).stream());
      var writer =
          new TableWriter(
              file,
              Stream.concat(COMMON.stream(), own).distinct().map(this::nameOf).toList(),
              json);
      entry.getValue().forEach(table -> writers.put(table, writer));
      files.add(file);
    }
  }

  private static List<String> columnsOf(LogTable table) {
    return switch (table) {
      case CONSUMPTION ->
          List.of(
              "PartitionKey",
              "PartitionKeyRangeId",
              "OperationName",
              "RequestCharge",
              "ActivityId");
      case KEY_SIZES -> List.of("PartitionKey", "SizeKb");
      case REQUESTS ->
          List.of(
              "PartitionId",
              "OperationName",
              "StatusCode",
              "RequestCharge",
              "RequestLength",
              "ResponseLength",
              "ActivityId");
    };
  }

  private String nameOf(String column) {
    return legacy ? LEGACY_NAMES.getOrDefault(column, column) : column;
  }

  List<Path> files() {
    return List.copyOf(files);
  }

  void add(RequestLog.Entry entry) throws IOException {
    // As in Azure, the log of requests names a partition by an id that says nothing of its range.
    String partition =
        UUID.nameUUIDFromBytes((container + "/" + entry.range()).getBytes(UTF_8)).toString();
    JsonObject cells =
        JsonObject.builder()
            .put("PartitionKey", Objects.toString(entry.key(), ""))
            .put("PartitionKeyRangeId", Integer.toString(entry.range()))
            .put("PartitionId", partition)
            .put("OperationName", entry.operation())
            .put("StatusCode", entry.status())
            .put("RequestCharge", entry.ru())
            .put("RequestLength", entry.requestBytes())
            .put("ResponseLength", entry.responseBytes())
            .put("ActivityId", entry.activity())
            .build();
    write(LogTable.REQUESTS, entry.millis(), cells);
    if (entry.status() != Failure.THROTTLED.status()) {
      write(LogTable.CONSUMPTION, entry.millis(), cells);
    }
  }

  void add(PartitionReport.LargeKey large, long millis) throws IOException {
    JsonObject cells =
        JsonObject.builder()
            .put("PartitionKey", large.key().toString())
            .put("SizeKb", large.bytes() / 1024)
            .build();
    write(LogTable.KEY_SIZES, millis, cells);
  }

  private void write(LogTable table, long millis, JsonObject cells) throws IOException {
    JsonObject.Builder row =
        JsonObject.builder()
            .put("TimeGenerated", Instant.ofEpochMilli(millis).toString())
            .put(nameOf("AccountName"), "orrery")
            .put(nameOf("DatabaseName"), container.database())
            .put(nameOf("CollectionName"), container.container())
            .put(nameOf("RegionName"), "Local")
            .put(nameOf("Type"), legacy ? table.category() : table.tableName());
    columnsOf(table).forEach(column -> row.put(nameOf(column), cells.get(column)));
    requireNonNull(writers.get(table)).write(row.build());
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(writers.values().stream().distinct().toArray(Closeable[]::new));
  }
}
