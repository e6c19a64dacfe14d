package io.orrery.api.auth;

import org.jspecify.annotations.Nullable;

/**
 * What a server admits besides requests signed with its account key.
 *
 * @param metricsToken the bearer token that may read the metrics; null for none
 * @param anyEntraToken whether to admit every Entra ID token, unchecked
 * @param testControls whether to serve the test controls, and to take the account key itself as a
 *     bearer token under {@code /_orrery/}, so that a test needs no code for signing
 */
public record Credentials(
    @Nullable String metricsToken, boolean anyEntraToken, boolean testControls) {
  public static final Credentials NONE = new Credentials(null, false, false);
}
