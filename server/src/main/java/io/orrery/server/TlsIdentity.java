package io.orrery.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.NetUtil;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** A certificate and its private key, both as PEM. */
public record TlsIdentity(String certificatePem, String keyPem) {

  SslContext toContext() {
    try {
      return SslContextBuilder.forServer(stream(certificatePem), stream(keyPem)).build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String pem(String type, byte[] content) {
    String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
    return "-----BEGIN " + type + "-----\n" + lines + "\n-----END " + type + "-----\n";
  }

  boolean hasExpired(Instant now) throws CertificateException {
    return certificate().getNotAfter().toInstant().isBefore(now);
  }

  /** The host names and addresses that the certificate is for. */
  List<String> hosts() throws CertificateException {
    Collection<List<?>> names = certificate().getSubjectAlternativeNames();
    return names == null
        ? List.of()
        : names.stream().map(name -> canonical(String.valueOf(name.get(1)))).toList();
  }

  /** One spelling for each host, since an IPv6 address has many. */
  static String canonical(String host) {
    byte[] address = NetUtil.createByteArrayFromIpAddressString(host);
    return address == null ? host.toLowerCase(Locale.ROOT) : NetUtil.bytesToIpAddress(address);
  }

  private X509Certificate certificate() throws CertificateException {
    return (X509Certificate)
        CertificateFactory.getInstance("X.509").generateCertificate(stream(certificatePem));
  }

  private static InputStream stream(String pem) {
    return new ByteArrayInputStream(pem.getBytes(US_ASCII));
  }

  @Override
  public String toString() {
    return certificatePem;
  }
}
