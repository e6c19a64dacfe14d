package io.orrery.diagnose.traffic;

/**
 * Where a container is. A name that the logs do not give is empty.
 *
 * @param resourceId the account's path in Azure Resource Manager
 * @param region the one whose traffic is diagnosed, since each has its own budgets
 * @param regions how many the throughput is paid in
 */
public record Place(
    String resourceId,
    String account,
    String database,
    String container,
    String region,
    int regions) {
  public String name() {
    String own = container.isEmpty() ? "(unnamed container)" : container;
    return database.isEmpty() ? own : database + "/" + own;
  }
}
