package io.orrery.engine.catalog;

import io.orrery.engine.access.Users;
import io.orrery.engine.format.Stamp;
import org.jspecify.annotations.Nullable;

/**
 * All that the catalog stores about a database.
 *
 * @param offer null unless its containers share a throughput
 */
public record DatabaseState(
    int serial, String name, Stamp stamp, @Nullable Offer offer, Users users) {

  public DatabaseState withOffer(Offer newOffer) {
    return new DatabaseState(serial, name, stamp, newOffer, users);
  }

  DatabaseState withUsers(Users newUsers) {
    return new DatabaseState(serial, name, stamp, offer, newUsers);
  }
}
