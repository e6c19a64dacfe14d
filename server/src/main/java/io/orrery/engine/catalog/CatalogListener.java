package io.orrery.engine.catalog;

/** Told of changes to containers once they are durable, on the thread that made them. */
public interface CatalogListener {

  /** A container was created, or its definition, throughput or ranges changed. */
  default void containerChanged(Container container) {}

  default void containerDeleted(Container container) {}
}
