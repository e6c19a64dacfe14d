package io.orrery.api.auth;

import io.orrery.model.protocol.AccountKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a server admits besides requests signed with its account key.
 *
 * @param metricsToken the bearer token that may read the metrics; null for none
 * @param anyEntraToken whether to admit every Entra ID token, unchecked
 * @param testControls whether to serve the test controls, and to take the account key itself as a
 *     bearer token under {@code /_orrery/}, so that a test needs no code for signing
 * @param secondaryKeys keys that can do all that the account key can
 */
public record Credentials(
    @Nullable String metricsToken,
    boolean anyEntraToken,
    boolean testControls,
    List<AccountKey> secondaryKeys,
    List<AccountKey> readOnlyKeys) {
  public static final Credentials NONE = new Credentials(null, false, false);

  public Credentials(@Nullable String metricsToken, boolean anyEntraToken, boolean testControls) {
    this(metricsToken, anyEntraToken, testControls, List.of(), List.of());
  }

  public Credentials withKeys(List<AccountKey> secondary, List<AccountKey> readOnly) {
    return new Credentials(
        metricsToken, anyEntraToken, testControls, List.copyOf(secondary), List.copyOf(readOnly));
  }
}
