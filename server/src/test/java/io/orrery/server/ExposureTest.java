package io.orrery.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.testing.PlainHttp;
import io.orrery.testing.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExposureTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @TempDir Path directory;

  @Test
  void whileDataLoadsTheServerIsAliveButNeitherReadyNorListening() throws IOException {
    int port;
    int healthPort;
    try (var one = new ServerSocket(0, 1, LOOPBACK);
        var other = new ServerSocket(0, 1, LOOPBACK)) {
      port = one.getLocalPort();
      healthPort = other.getLocalPort();
    }
    URI health = URI.create("http://127.0.0.1:" + healthPort);
    ServerSettings usual = ServerSettings.throwaway();
    var settings =
        new ServerSettings(
            new InetSocketAddress(LOOPBACK, port),
            null,
            usual.key(),
            usual.engine(),
            usual.credentials(),
            new Exposure(healthPort, null, List.of(), null),
            null);
    List<Integer> whileLoading = new ArrayList<>();
    OrreryServer.Preparation load =
        endpoint -> {
          Stream.of("/alive", "/ready", "/status")
              .forEach(path -> whileLoading.add(status(health.resolve(path))));
          assertThatThrownBy(() -> new Socket(LOOPBACK, port).close())
              .isInstanceOf(ConnectException.class);
        };

    try (OrreryServer server = OrreryServer.start(settings, Clock.systemUTC(), load)) {
      assertThat(whileLoading).containsExactly(200, 503, 503);
      for (String path : List.of("/alive", "/ready", "/status")) {
        assertThat(status(health.resolve(path))).isEqualTo(200);
        assertThat(PlainHttp.get(server.endpoint().resolve(path)).body())
            .contains("\"ready\":true");
      }
      assertThat(status(health.resolve("/dbs"))).isEqualTo(404);
    }
  }

  @Test
  void aPublicUrlReplacesTheHostHeader() {
    var exposure = new Exposure(null, URI.create("https://db.example:8443"), List.of(), null);
    try (var server =
        new TestServer(ServerSettings.throwaway().withExposure(exposure), Clock.systemUTC())) {
      assertThat(server.client().call(Verb.GET, ResourcePath.of()).text())
          .contains("\"https://db.example:8443/\"");
    }
  }

  @Test
  void aKeptCertificateIsReplacedOnlyWhenItLacksAName() throws Exception {
    String first = certificateFor("db");
    assertThat(certificateFor("DB", "0:0:0:0:0:0:0:1")).isEqualTo(first);
    String second = certificateFor("10.0.0.2");
    assertThat(new TlsIdentity(second, "").hosts()).contains("localhost", "db", "10.0.0.2");
    assertThat(certificateFor()).isEqualTo(second);
  }

  private String certificateFor(String... names) {
    var exposure = new Exposure(null, null, List.of(names), null);
    try (var server =
        OrreryServer.start(ServerSettings.throwaway().withData(directory).withExposure(exposure))) {
      return server.certificatePem();
    }
  }

  @Test
  void ownCertificatesAreServedFromEachFormatWithoutTheirKey() throws Exception {
    TlsIdentity own = SelfSignedCertificate.create(List.of("127.0.0.1"), Instant.now());
    Path pem = Files.writeString(directory.resolve("own.crt"), own.certificatePem());
    Path key = Files.writeString(directory.resolve("own.key"), own.keyPem());
    Path both =
        Files.writeString(directory.resolve("both.pem"), own.keyPem() + own.certificatePem());
    Path pfx = pkcs12(own, "sesame");

    for (TlsIdentity read :
        List.of(
            CertificateFiles.read(pem, key, ""),
            CertificateFiles.read(both, null, ""),
            CertificateFiles.read(pfx, null, "sesame"))) {
      var exposure = new Exposure(null, null, List.of(), read);
      try (var server = OrreryServer.start(ServerSettings.throwaway().withExposure(exposure))) {
        assertThat(PlainHttp.get(server.endpoint().resolve("/_explorer/emulator.pem")).body())
            .isEqualTo(own.certificatePem());
        assertThat(presentedBy(server, certificateOf(own))).isEqualTo(certificateOf(own));
      }
    }
    assertThatThrownBy(() -> CertificateFiles.read(pfx, null, "wrong"))
        .hasMessageContaining("--certificate-password");
    assertThatThrownBy(() -> CertificateFiles.read(pem, null, ""))
        .hasMessageContaining("--certificate-key");
  }

  private Path pkcs12(TlsIdentity identity, String password) throws Exception {
    byte[] key = Base64.getMimeDecoder().decode(identity.keyPem().replaceAll("-----.*-----", ""));
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry(
        "own",
        KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(key)),
        password.toCharArray(),
        new Certificate[] {certificateOf(identity)});
    Path file = directory.resolve("own.pfx");
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, password.toCharArray());
    }
    return file;
  }

  private static Certificate presentedBy(OrreryServer server, Certificate trusted)
      throws Exception {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setCertificateEntry("own", trusted);
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    try (var socket = (SSLSocket) tls.getSocketFactory().createSocket(LOOPBACK, server.port())) {
      return socket.getSession().getPeerCertificates()[0];
    }
  }

  private static Certificate certificateOf(TlsIdentity identity) throws Exception {
    var pem = new ByteArrayInputStream(identity.certificatePem().getBytes(UTF_8));
    return CertificateFactory.getInstance("X.509").generateCertificate(pem);
  }

  private static int status(URI url) {
    return PlainHttp.get(url).statusCode();
  }
}
