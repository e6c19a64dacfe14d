package io.orrery.cli.serve;

import io.orrery.api.auth.Credentials;
import io.orrery.cli.common.CommandException;
import io.orrery.model.protocol.AccountKey;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that decide who is let in. */
final class AccessOptions {
  @Option(
      names = "--account-key",
      paramLabel = "KEY",
      defaultValue = "${env:ORRERY_ACCOUNT_KEY}",
      description =
          "The base64 key that signs requests (default: ORRERY_ACCOUNT_KEY, else the emulators'"
              + " well-known key).")
  @Nullable AccountKey key;

  @Option(names = "--account-key-file", paramLabel = "FILE", description = "A file with that key.")
  @Nullable Path keyFile;

  @Option(
      names = "--allow-well-known-key",
      description = "Accept the well-known key on an address that other machines can reach.")
  boolean allowWellKnownKey;

  @Option(
      names = "--accept-any-token",
      description = "Admit every Entra ID token without checking it. Anyone can then get in.")
  boolean acceptAnyToken;

  @Option(
      names = "--metrics-token",
      paramLabel = "TOKEN",
      defaultValue = "${env:ORRERY_METRICS_TOKEN}",
      description =
          "A bearer token that may read /_orrery/metrics (default: ORRERY_METRICS_TOKEN).")
  @Nullable String metricsToken;

  @Option(
      names = "--test-controls",
      description = "Let tests delete everything, move the clock and make requests fail.")
  boolean testControls;

  AccountKey accountKey() throws IOException {
    if (keyFile == null) {
      return key != null ? key : AccountKey.wellKnown();
    }
    try {
      return AccountKey.parse(Files.readString(keyFile).replace("\uFEFF", "").strip());
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw new CommandException("%s must hold an account key, in base64, as UTF-8 text.", keyFile);
    }
  }

  Credentials credentials() {
    return new Credentials(metricsToken, acceptAnyToken, testControls);
  }
}
