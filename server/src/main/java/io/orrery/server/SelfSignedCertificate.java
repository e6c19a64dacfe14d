package io.orrery.server;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** Makes a server certificate. It is no authority, so trusting it trusts nothing else. */
final class SelfSignedCertificate {
  /** The longest life that macOS accepts. */
  private static final Duration LIFE = Duration.ofDays(824);

  private SelfSignedCertificate() {}

  static TlsIdentity create(List<String> hosts, Instant now) throws IOException {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair keys = generator.generateKeyPair();
      return new TlsIdentity(
          TlsIdentity.pem("CERTIFICATE", sign(keys, hosts, now).getEncoded()),
          TlsIdentity.pem("PRIVATE KEY", keys.getPrivate().getEncoded()));
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new IOException("Cannot make a certificate", e);
    }
  }

  private static X509CertificateHolder sign(KeyPair keys, List<String> hosts, Instant now)
      throws IOException, OperatorCreationException {
    var serial = new BigInteger(63, new SecureRandom());
    // A subject of its own lets a trust store hold the certificates of several servers.
    var subject = new X500Name("CN=localhost, O=Orrery, OU=" + serial.toString(16));
    Instant from = now.minus(Duration.ofDays(1));
    GeneralName[] names =
        hosts.stream().map(SelfSignedCertificate::name).toArray(GeneralName[]::new);
    return new JcaX509v3CertificateBuilder(
            subject, serial, Date.from(from), Date.from(from.plus(LIFE)), subject, keys.getPublic())
        .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
        .addExtension(
            Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
        .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()));
  }

  private static GeneralName name(String host) {
    return new GeneralName(
        IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
  }
}
