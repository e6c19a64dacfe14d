package io.orrery.engine.catalog;

import java.util.Optional;

/** What can have a throughput: a container, or a database for its containers to share. */
public sealed interface OfferOwner permits Container, Database {

  String rid();

  /** The {@code _self} link, made of rids. */
  String selfLink();

  Optional<Offer> offer();

  /** The bytes served by its throughput, as they count towards limits. */
  long scaledBytes();
}
