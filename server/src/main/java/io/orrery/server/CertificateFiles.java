package io.orrery.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a user's own certificate, from PKCS#12 or from PEM. */
public final class CertificateFiles {
  private static final Pattern PEM_CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]++-----END CERTIFICATE-----");

  private CertificateFiles() {}

  /**
   * Reads a certificate and its key, and checks that they can be served.
   *
   * @param keyFile the PEM key, unless the first file holds it too
   * @throws IOException with a message for the user
   */
  public static TlsIdentity read(Path file, @Nullable Path keyFile, String password)
      throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    String text = new String(bytes, ISO_8859_1);
    String keyText = keyFile == null ? text : Files.readString(keyFile, ISO_8859_1);
    // Only certificates are kept from the text, since it is served to anyone who asks.
    String chain =
        PEM_CERTIFICATE
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .collect(Collectors.joining("\n"));
    try {
      TlsIdentity identity =
          chain.isEmpty()
              ? fromPkcs12(bytes, password.toCharArray())
              : new TlsIdentity(chain + "\n", keyText);
      identity.toContext();
      return identity;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      String remedy =
          chain.isEmpty()
              ? "It must be PEM, or PKCS#12 with its --certificate-password."
              : "Give its unencrypted private key in the same file, or with --certificate-key.";
      throw new IOException(
          "Cannot use the certificate %s (%s). %s".formatted(file, e.getMessage(), remedy), e);
    }
  }

  private static TlsIdentity fromPkcs12(byte[] bytes, char[] password)
      throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(new ByteArrayInputStream(bytes), password);
    for (String alias : Collections.list(store.aliases())) {
      if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
        var chain = new StringBuilder();
        for (Certificate certificate : store.getCertificateChain(alias)) {
          chain.append(TlsIdentity.pem("CERTIFICATE", certificate.getEncoded()));
        }
        byte[] key = store.getKey(alias, password).getEncoded();
        return new TlsIdentity(chain.toString(), TlsIdentity.pem("PRIVATE KEY", key));
      }
    }
    throw new IOException("it holds no private key");
  }
}
