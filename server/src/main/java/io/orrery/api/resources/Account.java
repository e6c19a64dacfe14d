package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;

/** The account document, which a client reads first. */
public final class Account {
  /** The limits that .NET's own query planner applies. It wants them as JSON within a string. */
  private static final String QUERY_ENGINE =
      JsonObject.builder()
          .put("maxSqlQueryInputLength", 524_288)
          .put("maxJoinsPerSqlQuery", 10)
          .put("maxUdfRefPerSqlQuery", 10)
          .put("maxQueryRequestTimeoutFraction", 0.9)
          .put("queryMaxInMemorySortDocumentCount", -1000)
          .put("spatialMaxGeometryPointCount", 256)
          .put("sqlDisableOptimizationFlags", 0)
          .put("maxInExpressionItemsCount", Integer.MAX_VALUE)
          .put("maxLogicalAndPerSqlQuery", Integer.MAX_VALUE)
          .put("maxLogicalOrPerSqlQuery", Integer.MAX_VALUE)
          .put("maxSpatialQueryCells", Integer.MAX_VALUE)
          .put("allowNewKeywords", true)
          .put("enableSpatialIndexing", true)
          .put("sqlAllowAggregateFunctions", true)
          .put("sqlAllowGroupByClause", true)
          .put("sqlAllowLike", true)
          .put("sqlAllowSubQuery", true)
          .put("sqlAllowScalarSubQuery", true)
          .put("sqlAllowTop", true)
          .put("sqlAllowNonFiniteNumbers", false)
          .put("clientDisableOptimisticDirectExecution", false)
          .build()
          .toString();

  private static final JsonObject REPLICATION =
      JsonObject.builder()
          .put("asyncReplication", false)
          .put("minReplicaSetSize", 1)
          .put("maxReplicasetSize", 1)
          .build();

  private static final JsonObject READ_POLICY =
      JsonObject.builder()
          .put("primaryReadCoefficient", 1)
          .put("secondaryReadCoefficient", 1)
          .build();

  private Account() {}

  /**
   * Clients send all later requests to the endpoint given here, so it is the one that they used.
   */
  public static Response read(Call call) {
    JsonArray locations =
        JsonArray.of(
            JsonObject.builder()
                .put("name", "Local")
                .put("databaseAccountEndpoint", call.request().origin().url())
                .build());
    return Response.json(
        Response.OK,
        JsonObject.builder()
            .put("id", "orrery")
            .put("_rid", "orrery")
            .put("_self", "")
            .put("_dbs", "//dbs/")
            .put("media", "//media/")
            .put("addresses", "//addresses/")
            .put("writableLocations", locations)
            .put("readableLocations", locations)
            .put("enableMultipleWriteLocations", false)
            .put(
                "userConsistencyPolicy",
                JsonObject.of(
                    "defaultConsistencyLevel",
                    new JsonString(call.engine().consistency().toString())))
            .put("userReplicationPolicy", REPLICATION)
            .put("systemReplicationPolicy", REPLICATION)
            .put("readPolicy", READ_POLICY)
            .put("queryEngineConfiguration", QUERY_ENGINE)
            .build());
  }
}
