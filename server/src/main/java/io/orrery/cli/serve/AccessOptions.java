package io.orrery.cli.serve;

import io.orrery.api.auth.Credentials;
import io.orrery.cli.common.CommandException;
import io.orrery.model.protocol.AccountKey;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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
      names = "--secondary-key",
      paramLabel = "KEY",
      defaultValue = "${env:ORRERY_SECONDARY_KEY}",
      description = "Another key that can do everything (default: ORRERY_SECONDARY_KEY).")
  @Nullable AccountKey secondaryKey;

  @Option(
      names = "--read-only-key",
      paramLabel = "KEY",
      split = ",",
      defaultValue = "${env:ORRERY_READ_ONLY_KEY}",
      description = "Keys that can only read (default: ORRERY_READ_ONLY_KEY).")
  @Nullable List<AccountKey> readOnlyKeys;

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

  Credentials credentials() throws IOException {
    List<AccountKey> secondary = Stream.ofNullable(secondaryKey).toList();
    List<AccountKey> readOnly = readOnlyKeys == null ? List.of() : readOnlyKeys;
    List<AccountKey> others = Stream.concat(secondary.stream(), readOnly.stream()).toList();
    Set<String> seen = new HashSet<>(List.of(accountKey().reveal()));
    if (others.stream().anyMatch(other -> other.isWellKnown() || !seen.add(other.reveal()))) {
      throw new CommandException(
          "Each secondary or read-only key must be private, and unlike the others and the account key.");
    }
    return new Credentials(metricsToken, acceptAnyToken, testControls)
        .withKeys(secondary, readOnly);
  }
}
