package io.orrery.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Verb;
import io.orrery.server.Exposure;
import io.orrery.server.ServerSettings;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a browser, or another user of the machine, can get from a server with default settings. */
class AccessTest {
  @TempDir private static Path data;
  private static TestServer server;

  @BeforeAll
  static void start() {
    var exposure = new Exposure(null, null, List.of("cosmos.test", "*.dev.test"), null);
    server =
        new TestServer(
            ServerSettings.throwaway().withData(data).withExposure(exposure), Clock.systemUTC());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8081, 200",
    "LOCALHOST, 200",
    "127.0.0.1:1234, 200",
    "[::1]:8081, 200",
    "shop.localhost:8081, 200",
    "host.docker.internal:8081, 200",
    "cosmos.test:8081, 200",
    "a.dev.test, 200",
    "rebound.test:8081, 403",
    "localhost.rebound.test, 403",
    "127.0.0.1.rebound.test:8081, 403",
    "notlocalhost, 403",
    "notdev.test, 403"
  })
  void theWellKnownKeyWorksOnlyUnderTheServersOwnNames(String host, int status) throws IOException {
    String request = RawHttp.head(AccountKey.wellKnown(), Verb.GET, "/dbs", "host: " + host);

    assertThat(RawHttp.exchange(server.endpoint(), request)).startsWith("HTTP/1.1 " + status);
  }

  @Test
  void aPrivateKeyWorksUnderAnyName() throws IOException {
    ServerSettings settings = ServerSettings.throwaway().withKey(SmallServer.KEY);
    try (var own = new TestServer(settings, Clock.systemUTC())) {
      String request = RawHttp.head(SmallServer.KEY, Verb.GET, "/dbs", "host: any.test");

      assertThat(RawHttp.exchange(own.endpoint(), request)).startsWith("HTTP/1.1 200");
    }
  }

  /** These are all that a browser sends to another origin without being granted more. */
  @ParameterizedTest
  @CsvSource({"OPTIONS, 405", "GET, 401", "HEAD, 401", "POST, 401"})
  void anotherOriginIsGrantedNothing(String method, int status) throws IOException {
    String request =
        (method + " /dbs HTTP/1.1\r\nhost: localhost\r\norigin: http://other.test\r\n")
            + "access-control-request-method: GET\r\n"
            + "access-control-request-headers: authorization,x-ms-date\r\n\r\n";

    assertThat(RawHttp.exchange(server.endpoint(), request))
        .startsWith("HTTP/1.1 " + status)
        .doesNotContainIgnoringCase("access-control-");
  }

  @Test
  void onlyItsOwnerCanReadTheCertificatesKey() throws IOException {
    assumeThat(data.getFileSystem().supportedFileAttributeViews()).contains("posix");
    String served =
        RawHttp.exchange(server.endpoint(), "GET /_explorer/emulator.pem HTTP/1.1\r\n\r\n");

    assertThat(served).contains("BEGIN CERTIFICATE").doesNotContain("PRIVATE");
    assertThat(Files.getPosixFilePermissions(data.resolve("tls/emulator.key")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aMistypedKeyIsNotPrinted() {
    assertThat(Data.run(2, "serve", "--in-memory", "--account-key", "almost-a-key!"))
        .contains("base64")
        .doesNotContain("almost-a-key");
  }
}
