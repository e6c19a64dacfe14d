package io.orrery.cli.serve;

import static java.util.Objects.requireNonNull;

import io.netty.util.NetUtil;
import io.orrery.server.CertificateFiles;
import io.orrery.server.Exposure;
import io.orrery.server.OrreryServer;
import io.orrery.server.TlsIdentity;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that decide how clients reach the server. */
final class ExposureOptions {
  @Option(
      names = "--health-port",
      paramLabel = "PORT",
      converter = Port.class,
      description = "Also serve /alive, /ready and /status on this port, from before it is ready.")
  @Nullable Integer healthPort;

  @Option(
      names = "--public-url",
      paramLabel = "URL",
      converter = PublicUrl.class,
      description = "The endpoint to give clients, behind a proxy that changes the Host header.")
  @Nullable URI publicUrl;

  @Option(
      names = "--host-name",
      paramLabel = "NAME",
      split = ",",
      converter = HostName.class,
      description = "More names or addresses for the certificate that Orrery makes.")
  List<String> hostNames = new ArrayList<>();

  @Option(
      names = "--certificate",
      paramLabel = "FILE",
      description = "Serve a certificate of your own, in PKCS#12 or PEM.")
  @Nullable Path certificate;

  @Option(
      names = "--certificate-key",
      paramLabel = "FILE",
      description = "A PEM certificate's private key, if it is in a file of its own.")
  @Nullable Path certificateKey;

  @Option(
      names = "--certificate-password",
      paramLabel = "TEXT",
      defaultValue = "${env:ORRERY_CERTIFICATE_PASSWORD}",
      description = "The password of a PKCS#12 file (default: ORRERY_CERTIFICATE_PASSWORD).")
  @Nullable String password;

  @Option(
      names = "--export-certificate",
      paramLabel = "FILE",
      description = "Write the certificate, without its key, to this file before the ready line.")
  @Nullable Path export;

  Exposure toExposure() throws IOException {
    TlsIdentity own =
        certificate == null
            ? null
            : CertificateFiles.read(certificate, certificateKey, Objects.toString(password, ""));
    return new Exposure(healthPort, publicUrl, List.copyOf(hostNames), own);
  }

  void exportCertificate(OrreryServer server) throws IOException {
    if (export != null) {
      Files.createDirectories(requireNonNull(export.toAbsolutePath().getParent()));
      Files.writeString(export, server.certificatePem());
    }
  }

  static final class Port implements ITypeConverter<Integer> {
    private static final int HIGHEST = 65_535;

    @Override
    public Integer convert(String text) {
      if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > HIGHEST) {
        throw new TypeConversionException("a port is from 0 to " + HIGHEST);
      }
      return Integer.valueOf(text);
    }
  }

  static final class PublicUrl implements ITypeConverter<URI> {
    @Override
    public URI convert(String text) {
      if (!text.matches("https?://[\\w.:\\[\\]-]+/?")) {
        throw new TypeConversionException("a public URL looks like https://db.example:8443");
      }
      return URI.create(text);
    }
  }

  static final class HostName implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      String name = text.strip().toLowerCase(Locale.ROOT);
      if (!name.matches("(\\*\\.)?[\\w.-]+") && !NetUtil.isValidIpV6Address(name)) {
        throw new TypeConversionException("give a host name or an address, with no scheme or port");
      }
      return name;
    }
  }
}
