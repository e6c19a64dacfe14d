package io.orrery.api.auth;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.api.call.Request;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.HttpDate;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuthorizerTest {
  private static final AccountKey KEY = AccountKey.parse("a2V5");
  private static final String NOW = "Thu, 01 Jan 1970 00:00:00 GMT";
  private static final String ITEM = "/dbs/Db/colls/C/docs/a%20b";

  /** What the JavaScript SDK sends to read that item with that key at that time. */
  private static final String SIGNATURE =
      "type=master&ver=1.0&sig=lmPk+Q3ndSQeJC3P58hkGqTImX6OgnC36pBD77eZwLs=";

  private final Authorizer authorizer =
      new Authorizer(KEY, Credentials.NONE, InstantSource.fixed(Instant.EPOCH));

  @Test
  void aSignatureCoversItsVerbResourceAndDate() {
    assertThat(status(Verb.GET, ITEM, NOW, SIGNATURE)).isEqualTo(200);
    assertThat(status(Verb.DELETE, ITEM, NOW, SIGNATURE)).isEqualTo(401);
    assertThat(status(Verb.GET, ITEM.replace("Db", "db"), NOW, SIGNATURE)).isEqualTo(401);
    assertThat(status(Verb.GET, ITEM, NOW.replace(":00 ", ":01 "), SIGNATURE)).isEqualTo(401);
    assertThat(status(Verb.GET, ITEM, "", SIGNATURE)).isEqualTo(401);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "%",
        "type=master&ver=1.0&sig=",
        "type=master&ver=1.0&sig=***",
        "type=resource&ver=1&sig=abc",
        "type=aad&ver=1.0&sig=abc"
      })
  void anythingButASignatureIsRefused(String header) {
    assertThat(status(Verb.GET, ITEM, NOW, header)).isEqualTo(401);
  }

  @ParameterizedTest
  @CsvSource({"900, 200", "-900, 200", "901, 403", "-901, 403"})
  void theClientsClockMayBeFifteenMinutesOut(int seconds, int expected) {
    String date = HttpDate.format(Instant.ofEpochSecond(seconds));
    String signature = KEY.authorization(Verb.GET, ResourcePath.parse(ITEM), date);
    assertThat(status(Verb.GET, ITEM, date, signature)).isEqualTo(expected);
  }

  @Test
  void aRequestForAddressesIsSignedForWhatItResolves() {
    String signature = KEY.authorization(Verb.GET, ResourcePath.parse("dbs/a/colls/b/docs"), NOW);
    String prefix = "//addresses/?$resolveFor=dbs%2Fa%2Fcolls%2F";
    assertThat(status(Verb.GET, prefix + "b%2Fdocs", NOW, signature)).isEqualTo(200);
    assertThat(status(Verb.GET, prefix + "other%2Fdocs", NOW, signature)).isEqualTo(401);
  }

  private int status(Verb verb, String url, String date, String authorization) {
    String[] parts = (url + "?").split("\\?", -1);
    Headers headers =
        new Headers().set(Header.MS_DATE, date).set(Header.AUTHORIZATION, authorization);
    var origin = new Request.Origin(true, "localhost");
    try {
      authorizer.check(
          new Request(verb, ResourcePath.parse(parts[0]), parts[1], headers, new byte[0], origin),
          token -> {
            throw Failure.UNAUTHORIZED.because("There are no permissions.");
          });
      return 200;
    } catch (RequestException refusal) {
      return refusal.failure().status();
    }
  }
}
