package io.orrery.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** This JVM's default trust store. No file of the user's or the JDK's is changed. */
final class Trust {
  private static final String TYPE = "JKS";
  private static final String PASSWORD = "changeit";

  private Trust() {}

  /** Clients built from now on trust a certificate, as well as all that they trusted before. */
  static synchronized void add(String pem) throws IOException {
    try {
      KeyStore store = KeyStore.getInstance(TYPE);
      store.load(null, null);
      for (Certificate trusted : trustedNow()) {
        store.setCertificateEntry("trusted-" + store.size(), trusted);
      }
      var bytes = new ByteArrayInputStream(pem.getBytes(UTF_8));
      store.setCertificateEntry(
          "orrery", CertificateFactory.getInstance("X.509").generateCertificate(bytes));

      // A new name makes the JDK read the store again.
      Path file = Files.createTempFile("orrery-trust", ".jks");
      file.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(file)) {
        store.store(out, PASSWORD.toCharArray());
      }
      System.setProperty("javax.net.ssl.trustStore", file.toString());
      System.setProperty("javax.net.ssl.trustStoreType", TYPE);
      System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
    } catch (GeneralSecurityException e) {
      throw new IOException("Cannot trust Orrery's certificate", e);
    }
  }

  private static Certificate[] trustedNow() throws GeneralSecurityException {
    var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init((KeyStore) null);
    return ((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers();
  }
}
