package io.orrery.server;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.InstantSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The server's certificate: made once, and kept in the data directory. It is made or loaded when it
 * is first needed, off the event loops, so that it never slows the server's start.
 */
final class Certificates {
  private static final String CERTIFICATE_FILE = "emulator.pem";
  private static final String KEY_FILE = "emulator.key";

  private final @Nullable Path directory;
  private final List<String> hosts;
  private final InstantSource clock;
  private final Executor background;
  private @Nullable CompletableFuture<TlsIdentity> identity;
  private @Nullable CompletableFuture<SslContext> context;

  /**
   * Prepares to make or load a certificate.
   *
   * @param directory where it is kept; null to make one that lasts as long as the process
   */
  Certificates(
      @Nullable Path directory, List<String> hosts, InstantSource clock, Executor background) {
    this.directory = directory;
    this.hosts = hosts.stream().map(TlsIdentity::canonical).distinct().toList();
    this.clock = clock;
    this.background = background;
  }

  /** Serves a user's own certificate, in place of one made here. */
  synchronized void use(TlsIdentity own) {
    identity = CompletableFuture.completedFuture(own);
  }

  CompletableFuture<String> pem() {
    return identity().thenApply(TlsIdentity::certificatePem);
  }

  synchronized CompletableFuture<SslContext> context() {
    if (context == null) {
      context = identity().thenApplyAsync(TlsIdentity::toContext, background);
    }
    return context;
  }

  private synchronized CompletableFuture<TlsIdentity> identity() {
    if (identity == null || identity.isCompletedExceptionally()) {
      identity = CompletableFuture.supplyAsync(this::loadOrCreate, background);
    }
    return identity;
  }

  private TlsIdentity loadOrCreate() {
    try {
      return directory == null
          ? SelfSignedCertificate.create(hosts, clock.instant())
          : loadOrCreateIn(directory);
    } catch (IOException | CertificateException e) {
      LoggerFactory.getLogger(Certificates.class)
          .error("TLS is unavailable: {}. Delete {} to get a new certificate.", e, directory);
      throw new IllegalStateException(e);
    }
  }

  private TlsIdentity loadOrCreateIn(Path folder) throws IOException, CertificateException {
    Path certificate = folder.resolve(CERTIFICATE_FILE);
    Path key = folder.resolve(KEY_FILE);
    Set<String> names = new LinkedHashSet<>(hosts);
    if (Files.exists(certificate)) {
      var kept = new TlsIdentity(Files.readString(certificate), Files.readString(key));
      if (!kept.hasExpired(clock.instant()) && kept.hosts().containsAll(hosts)) {
        return kept;
      }
      LoggerFactory.getLogger(Certificates.class)
          .warn("The certificate has expired or lacks a host name. Clients must trust a new one.");
      // With its old names too, so that going back to earlier flags does not replace it again.
      names.addAll(kept.hosts());
      Files.delete(certificate);
    }
    TlsIdentity made = SelfSignedCertificate.create(List.copyOf(names), clock.instant());
    Files.createDirectories(folder);
    // The certificate goes last: once it exists, so does its key.
    writePrivately(key, made.keyPem());
    writePrivately(certificate, made.certificatePem());
    return made;
  }

  /** A temporary file is readable by its owner alone, and keeps that when it is moved. */
  private static void writePrivately(Path file, String text) throws IOException {
    Path draft = Files.createTempFile(file.getParent(), "new", ".tmp");
    Files.move(Files.writeString(draft, text, WRITE, SYNC), file, ATOMIC_MOVE);
  }
}
