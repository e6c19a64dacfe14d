package io.orrery.diagnose.logs;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the log tables' columns mean, under each of the names that exports give them. */
enum Column {
  TIME("timegenerated", "time", "timestamp"),
  TABLE("category", "type"),
  ACCOUNT("accountname", "resource"),
  RESOURCE_ID("resourceid"),
  DATABASE("databasename"),
  CONTAINER("collectionname", "containername"),
  REGION("regionname", "region"),
  KEY("partitionkey"),
  RANGE("partitionkeyrangeid"),
  PARTITION("partitionid"),
  OPERATION("operationtype", "operationname"),
  CHARGE("requestcharge", "sumrequestcharge", "totalrequestcharge", "sumru", "totalru"),
  REQUESTS("requests", "count", "requestcount"),
  SIZE("sizekb", "maxsizekb"),
  STATUS("statuscode"),
  RESOURCE_TYPE("requestresourcetype"),
  ACTIVITY("activityid");

  /** A time zone in brackets, the type suffix of {@code AzureDiagnostics}, and punctuation. */
  private static final Pattern DECORATION = Pattern.compile("[\\[(].*|_[sdgt]\\s*$|[^a-z]");

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  private final List<String> names;

  Column(String... names) {
    this.names = List.of(names);
  }

  /** The places in a header of the columns with this meaning, the most telling first. */
  int[] placesIn(List<String> header) {
    List<String> plain =
        header.stream()
            .map(name -> DECORATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(""))
            .toList();
    return names.stream()
        .flatMapToInt(
            name -> IntStream.range(0, plain.size()).filter(at -> plain.get(at).equals(name)))
        .toArray();
  }
}
