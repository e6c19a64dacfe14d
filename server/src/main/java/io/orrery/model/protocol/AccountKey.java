package io.orrery.model.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import javax.crypto.Mac;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** An account key, and the signatures made with it. Safe for concurrent use. */
public final class AccountKey {
  /** The public key that every Cosmos DB emulator uses. It protects nothing. */
  public static final String WELL_KNOWN =
      "C2y6yDjf5/R+ob0N8A7Cgv30VRDJIWEHLM+4QDU5DE2nQ9nDuVTqobD4b8mGGyPMbIZnqyMsEcaGQy67XIw/Jw==";

  private final String base64;
  private final byte[] secret;

  @SuppressWarnings("ThreadLocalUsage") // A Mac is bound to its key, and keys live for the process.
  private final ThreadLocal<Mac> mac = ThreadLocal.withInitial(this::newMac);

  private AccountKey(String base64, byte[] secret) {
    this.base64 = base64;
    this.secret = secret;
  }

  /**
   * Reads a key.
   *
   * @throws IllegalArgumentException if it is empty or not base64
   */
  public static AccountKey parse(String base64) {
    byte[] secret = Base64.getDecoder().decode(base64);
    if (secret.length == 0) {
      throw new IllegalArgumentException("the key is empty");
    }
    return new AccountKey(base64, secret);
  }

  public static AccountKey wellKnown() {
    return parse(WELL_KNOWN);
  }

  public boolean isWellKnown() {
    return base64.equals(WELL_KNOWN);
  }

  /** The secret itself. {@link #toString()} never shows it. */
  public String reveal() {
    return base64;
  }

  /** The five lines that a signature covers; the last is for an HTTP Date header, if any. */
  public static String textToSign(Verb verb, String type, String link, String date, String last) {
    String head = (verb.name() + '\n' + type + '\n').toLowerCase(Locale.ROOT);
    String tail = ('\n' + date + '\n' + last + '\n').toLowerCase(Locale.ROOT);
    return head + link + tail;
  }

  /** The value of the authorization header for a request sent with this {@code x-ms-date}. */
  public String authorization(Verb verb, ResourcePath path, String date) {
    String text = textToSign(verb, path.signedType(), path.signedLink(), date, "");
    String signature = Base64.getEncoder().encodeToString(sign(text));
    return URLEncoder.encode("type=master&ver=1.0&sig=" + signature, UTF_8);
  }

  public byte[] sign(String text) {
    return mac.get().doFinal(text.getBytes(UTF_8));
  }

  /** Checks a signature in constant time. */
  public boolean signed(String text, byte[] signature) {
    return MessageDigest.isEqual(sign(text), signature);
  }

  private Mac newMac() {
    return HmacUtils.getInitializedMac(HmacAlgorithms.HMAC_SHA_256, secret);
  }

  @Override
  public String toString() {
    return isWellKnown() ? "the well-known key" : "a private key";
  }
}
