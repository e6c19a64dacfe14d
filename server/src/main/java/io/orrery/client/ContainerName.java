package io.orrery.client;

import io.orrery.model.protocol.ResourcePath;

/** A container and its database, written {@code shop/orders}. */
public record ContainerName(String database, String container) {

  /**
   * Reads the written form.
   *
   * @throws IllegalArgumentException if it is not two names with a slash between them
   */
  public static ContainerName parse(String text) {
    String[] names = text.split("/", -1);
    if (names.length != 2 || names[0].isEmpty() || names[1].isEmpty()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a database and a container, such as shop/orders");
    }
    return new ContainerName(names[0], names[1]);
  }

  public ResourcePath path() {
    return ResourcePath.container(database, container);
  }

  /** The path of something that Orrery's own API offers on this container. */
  public ResourcePath orreryPath(String... rest) {
    return path().child(rest).inOrreryApi();
  }

  @Override
  public String toString() {
    return database + "/" + container;
  }
}
