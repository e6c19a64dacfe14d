package io.orrery.engine.catalog;

import io.orrery.engine.access.EncryptionKey;
import io.orrery.engine.access.Users;
import io.orrery.engine.format.Stamp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the catalog stores about a database.
 *
 * @param offer null unless its containers share a throughput
 */
public record DatabaseState(
    int serial,
    String name,
    Stamp stamp,
    @Nullable Offer offer,
    Users users,
    List<EncryptionKey> encryptionKeys) {

  public DatabaseState withOffer(Offer newOffer) {
    return new DatabaseState(serial, name, stamp, newOffer, users, encryptionKeys);
  }

  public DatabaseState withUsers(Users newUsers) {
    return new DatabaseState(serial, name, stamp, offer, newUsers, encryptionKeys);
  }

  /** With a key added, or put in place of the one with its serial. */
  public DatabaseState withEncryptionKey(EncryptionKey key) {
    List<EncryptionKey> keys = new ArrayList<>(encryptionKeys);
    keys.removeIf(other -> other.serial() == key.serial());
    keys.add(key);
    return new DatabaseState(serial, name, stamp, offer, users, List.copyOf(keys));
  }
}
