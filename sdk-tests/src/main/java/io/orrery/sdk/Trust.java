package io.orrery.sdk;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;

/** This JVM's trust store, which holds the certificate of every server started so far. */
public final class Trust {
  private static final String PASSWORD = "changeit";
  private static final List<Certificate> CERTIFICATES = new ArrayList<>();

  private Trust() {}

  /** Clients built from now on trust the certificate. */
  public static synchronized void add(Path pem) {
    try (InputStream in = Files.newInputStream(pem)) {
      CERTIFICATES.add(CertificateFactory.getInstance("X.509").generateCertificate(in));
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      for (Certificate certificate : CERTIFICATES) {
        store.setCertificateEntry("orrery" + store.size(), certificate);
      }
      // A new name makes the JDK read the store again.
      Path file = Files.createTempFile("orrery", ".jks");
      file.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(file)) {
        store.store(out, PASSWORD.toCharArray());
      }
      System.setProperty("javax.net.ssl.trustStore", file.toString());
      System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
