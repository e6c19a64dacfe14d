package io.orrery.engine.items;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.UniqueKey;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.UniquePaths;
import io.orrery.store.Draft;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The unique key values of one version of an item. The store maps each to its holder's id. */
final class UniqueClaims {
  private static final UniqueClaims NONE = new UniqueClaims(List.of());

  private final List<Claim> claims;

  private static final class Claim {
    private final UniquePaths paths;
    private final byte[] storeKey;

    Claim(UniquePaths paths, byte[] storeKey) {
      this.paths = paths;
      this.storeKey = storeKey;
    }
  }

  private UniqueClaims(List<Claim> claims) {
    this.claims = claims;
  }

  static UniqueClaims of(Container container, byte[] partitionAddress, JsonObject item) {
    List<UniquePaths> keys = container.definition().uniqueKeys().keys();
    if (keys.isEmpty()) {
      return NONE;
    }
    List<Claim> claims = new ArrayList<>();
    for (int place = 0; place < keys.size(); place++) {
      UniquePaths paths = keys.get(place);
      for (byte[] key :
          UniqueKey.storeKeys(container.serial(), partitionAddress, place, paths, item)) {
        claims.add(new Claim(paths, key));
      }
    }
    return new UniqueClaims(claims);
  }

  /** Refuses values that are held by an item which, going by its id, will not give way. */
  void checkFree(Draft draft, Predicate<String> givesWay) {
    for (Claim claim : claims) {
      byte[] holder = draft.get(claim.storeKey);
      if (holder != null && !givesWay.test(new String(holder, UTF_8))) {
        throw Failure.CONFLICT.because(
            "Unique index constraint violation. The item '%s' under this partition key has the same"
                + " values at %s, where a missing value counts as null.",
            new String(holder, UTF_8), claim.paths);
      }
    }
  }

  void take(Draft draft, String id) {
    claims.forEach(claim -> draft.put(claim.storeKey, id.getBytes(UTF_8)));
  }

  void release(Draft draft) {
    claims.forEach(claim -> draft.delete(claim.storeKey));
  }
}
