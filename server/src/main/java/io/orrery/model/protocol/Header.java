package io.orrery.model.protocol;

/** The headers that Orrery reads or writes, on either transport. */
public enum Header {
  // Standard HTTP
  ACCEPT("accept"),
  AUTHORIZATION("authorization"),
  CACHE_CONTROL("cache-control"),
  CONTENT_SECURITY_POLICY("content-security-policy"),
  CONTENT_TYPE_OPTIONS("x-content-type-options"),
  LOCATION("location"),
  CONTENT_TYPE("content-type"),
  DATE("date"),
  ETAG("etag"),
  IF_MATCH("if-match"),
  IF_NONE_MATCH("if-none-match"),
  IF_MODIFIED_SINCE("if-modified-since"),
  INCREMENTAL("a-im"),
  PREFER("prefer"),
  USER_AGENT("user-agent"),

  // Any request
  MS_DATE("x-ms-date"),
  VERSION("x-ms-version"),
  ACTIVITY_ID("x-ms-activity-id"),
  CONSISTENCY_LEVEL("x-ms-consistency-level"),
  PRIORITY_LEVEL("x-ms-cosmos-priority-level"),
  INTENDED_CONTAINER_RID("x-ms-cosmos-intended-collection-rid"),
  ROUTED_CONTAINER_RID("x-ms-documentdb-collection-rid"),
  SESSION_TOKEN("x-ms-session-token"),

  // Scope
  PARTITION_KEY("x-ms-documentdb-partitionkey"),
  RANGE_ID("x-ms-documentdb-partitionkeyrangeid"),
  START_HASH("x-ms-start-epk"),
  END_HASH("x-ms-end-epk"),
  ENABLE_CROSS_PARTITION("x-ms-documentdb-query-enablecrosspartition"),

  // Writes
  IS_UPSERT("x-ms-documentdb-is-upsert"),
  IS_BATCH("x-ms-cosmos-is-batch-request"),
  BATCH_ATOMIC("x-ms-cosmos-batch-atomic"),
  BATCH_CONTINUE_ON_ERROR("x-ms-cosmos-batch-continue-on-error"),
  PRE_TRIGGERS("x-ms-documentdb-pre-trigger-include"),
  SCRIPT_LOGGING("x-ms-documentdb-script-enable-logging"),
  SCRIPT_LOG("x-ms-documentdb-script-log-results"),
  POST_TRIGGERS("x-ms-documentdb-post-trigger-include"),

  // Feeds and queries
  MAX_ITEM_COUNT("x-ms-max-item-count"),
  CONTINUATION("x-ms-continuation"),
  ITEM_COUNT("x-ms-item-count"),
  FEED_WIRE_FORMAT("x-ms-cosmos-changefeed-wire-format-version"),
  IS_QUERY("x-ms-documentdb-isquery"),
  IS_QUERY_PLAN("x-ms-cosmos-is-query-plan-request"),
  POPULATE_QUERY_METRICS("x-ms-documentdb-populatequerymetrics"),
  QUERY_METRICS("x-ms-documentdb-query-metrics"),
  POPULATE_INDEX_METRICS("x-ms-cosmos-populateindexmetrics"),
  POPULATE_INDEX_METRICS_V2("x-ms-cosmos-populateindexmetrics-v2"),
  INDEX_UTILIZATION("x-ms-cosmos-index-utilization"),
  OPTIMISTIC_DIRECT_EXECUTION("x-ms-cosmos-query-optimisticdirectexecute"),
  REQUIRES_DISTRIBUTION("x-ms-cosmos-query-requiresdistribution"),
  SUPPORTED_QUERY_FEATURES("x-ms-cosmos-supported-query-features"),

  // Throughput and storage
  OFFER_THROUGHPUT("x-ms-offer-throughput"),
  OFFER_AUTOSCALE("x-ms-cosmos-offer-autopilot-settings"),
  MIN_THROUGHPUT("x-ms-cosmos-min-throughput"),
  MIGRATE_TO_AUTOSCALE("x-ms-cosmos-migrate-offer-to-autopilot"),
  MIGRATE_TO_MANUAL("x-ms-cosmos-migrate-offer-to-manual-throughput"),
  POPULATE_QUOTA("x-ms-documentdb-populatequotainfo"),
  POPULATE_PARTITION_STATISTICS("x-ms-documentdb-populatepartitionstatistics"),
  RESOURCE_QUOTA("x-ms-resource-quota"),
  INDEX_PROGRESS("x-ms-documentdb-collection-index-transformation-progress"),
  RESOURCE_USAGE("x-ms-resource-usage"),

  // Any response
  REQUEST_CHARGE("x-ms-request-charge"),
  SUBSTATUS("x-ms-substatus"),
  RETRY_AFTER_MS("x-ms-retry-after-ms"),
  LSN("lsn"),
  ITEM_LSN("x-ms-item-lsn"),
  OWNER_PATH("x-ms-alt-content-path"),
  OWNER_RID("x-ms-content-path"),

  // Permissions
  TOKEN_EXPIRY("x-ms-documentdb-expiry-seconds"),

  // Orrery's own: how far back a report reaches
  SECONDS("x-orrery-seconds"),

  // Orrery's own: on creating a container, and on loading data without spending its budgets
  INITIAL_PARTITIONS("x-orrery-partitions"),
  STORAGE_SCALE("x-orrery-storage-scale"),
  LOAD_SCALE("x-orrery-load-scale"),
  SKIP_BUDGET("x-orrery-skip-budget");

  private final String wireName;

  Header(String wireName) {
    this.wireName = wireName;
  }

  /** The HTTP name, in lower case. */
  public String wireName() {
    return wireName;
  }
}
