package io.orrery.diagnose.logs;

/** The log tables that a diagnosis reads. */
public enum LogTable {
  /** What each admitted request cost, by key and physical partition. */
  CONSUMPTION("PartitionKeyRUConsumption"),
  /** The sizes of the largest keys. */
  KEY_SIZES("PartitionKeyStatistics"),
  /** Each request's status, 429 included, but not its key. */
  REQUESTS("DataPlaneRequests");

  private final String category;
  private final String tableName;

  LogTable(String category) {
    this.category = category;
    this.tableName = "CDB" + category;
  }

  /** Its name in the {@code Category} column of {@code AzureDiagnostics}. */
  public String category() {
    return category;
  }

  public String tableName() {
    return tableName;
  }

  boolean isNamed(String name) {
    return name.equalsIgnoreCase(tableName) || name.equalsIgnoreCase(category);
  }
}
