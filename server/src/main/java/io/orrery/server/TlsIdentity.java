package io.orrery.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;

/** A certificate and its private key, both as PEM. */
record TlsIdentity(String certificatePem, String keyPem) {

  SslContext toContext() {
    try {
      return SslContextBuilder.forServer(stream(certificatePem), stream(keyPem)).build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean hasExpired(Instant now) throws CertificateException {
    var certificate =
        (X509Certificate)
            CertificateFactory.getInstance("X.509").generateCertificate(stream(certificatePem));
    return certificate.getNotAfter().toInstant().isBefore(now);
  }

  private static InputStream stream(String pem) {
    return new ByteArrayInputStream(pem.getBytes(US_ASCII));
  }

  @Override
  public String toString() {
    return certificatePem;
  }
}
