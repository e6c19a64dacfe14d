package io.orrery.cli.common;

import io.orrery.client.ClientSettings;
import io.orrery.model.protocol.AccountKey;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that every client command takes. */
public final class ClientOptions {
  private static final String DEFAULT_ENDPOINT = "http://127.0.0.1:8081";
  private static final Duration THROTTLE_PATIENCE = Duration.ofMinutes(10);

  @Option(
      names = "--endpoint",
      paramLabel = "URL",
      converter = Endpoint.class,
      defaultValue = "${env:ORRERY_ENDPOINT:-" + DEFAULT_ENDPOINT + "}",
      description = "The server. Default: ORRERY_ENDPOINT, or " + DEFAULT_ENDPOINT + ".")
  private URI endpoint = URI.create(DEFAULT_ENDPOINT);

  @Option(
      names = "--account-key",
      paramLabel = "KEY",
      defaultValue = "${env:ORRERY_ACCOUNT_KEY}",
      description = "Its key. Default: ORRERY_ACCOUNT_KEY, or the emulators' well-known key.")
  private @Nullable AccountKey key;

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  /** Settings for a client that waits out throttling. */
  public ClientSettings settings() {
    return ClientSettings.of(endpoint, key == null ? AccountKey.wellKnown() : key)
        .withThrottlePatience(THROTTLE_PATIENCE);
  }

  public boolean json() {
    return json;
  }

  static final class Endpoint implements ITypeConverter<URI> {
    @Override
    public URI convert(String text) {
      try {
        URI url = URI.create(text.contains("://") ? text : "http://" + text);
        return ClientSettings.of(url, AccountKey.wellKnown()).endpoint();
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("an endpoint looks like " + DEFAULT_ENDPOINT);
      }
    }
  }
}
