package io.orrery.api.items;

import static io.orrery.api.items.ItemRequests.key;
import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.Reply;
import io.orrery.model.JsonObject;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.testing.TestServer;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatchTest {
  private static final TestServer SERVER = new TestServer();
  private static final String GENOA = "['genoa']";
  private static final String ITEM = "{'id':'a','port':'genoa','n':1,'l':[1,2],'o':{'x':'y'}}";

  private final ItemRequests port = new ItemRequests(SERVER.newContainer("/port"));

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'op':'add','path':'/m','value':null}             | {'m':null}
          {'op':'add','path':'/n','value':[3]}              | {'n':[3]}
          {'op':'add','path':'/l/0','value':0}              | {'l':[0,1,2]}
          {'op':'add','path':'/l/2','value':3}              | {'l':[1,2,3]}
          {'op':'add','path':'/l/-','value':3}              | {'l':[1,2,3]}
          {'op':'add','path':'/o/0','value':3}              | {'o':{'x':'y','0':3}}
          {'op':'add','path':'/a~1b~01','value':3}          | {'a/b~1':3}
          {'op':'set','path':'/l/0','value':0}              | {'l':[0,2]}
          {'op':'set','path':'/l/2','value':3}              | {'l':[1,2,3]}
          {'op':'set','path':'/o/z','value':true}           | {'o':{'x':'y','z':true}}
          {'op':'set','path':'/port','value':'genoa'}       | {}
          {'op':'replace','path':'/l/1','value':9}          | {'l':[1,9]}
          {'op':'remove','path':'/l/0'}                     | {'l':[2]}
          {'op':'remove','path':'/o/x'}                     | {'o':{}}
          {'op':'incr','path':'/n','value':-0.5}            | {'n':0.5}
          {'op':'incr','path':'/m','value':4}               | {'m':4}
          {'op':'incr','path':'/l/1','value':4}             | {'l':[1,6]}
          {'op':'incr','path':'/n','value':9007199254740992}| {'n':9007199254740993}
          {'op':'move','from':'/o/x','path':'/m'}           | {'o':{},'m':'y'}
          {'op':'move','from':'/l/0','path':'/l/1'}         | {'l':[2,1]}
          {'op':'add','path':'/m','value':[]},{'op':'add','path':'/m/0','value':1} | {'m':[1]}
          """)
  void applies(String operations, String changed) {
    port.create(GENOA, ITEM);

    Reply reply = port.patch(GENOA, "a", "{'operations':[" + operations + "]}");

    JsonObject expected = json(ITEM).toBuilder().putAll(json(changed)).build();
    assertThat(SystemProperties.strip(reply.orThrow().json())).hasToString(expected.toString());
    assertThat(port.read(GENOA, "a").json()).isEqualTo(reply.json());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'op':'add','path':'/l/3','value':0}",
        "{'op':'add','path':'/l/x','value':0}",
        "{'op':'add','path':'/none/x','value':0}",
        "{'op':'add','path':'/n/x','value':0}",
        "{'op':'add','path':'/m'}",
        "{'op':'add','path':'m','value':0}",
        "{'op':'set','path':'/l/3','value':0}",
        "{'op':'replace','path':'/none','value':0}",
        "{'op':'replace','path':'/l/2','value':0}",
        "{'op':'remove','path':'/none'}",
        "{'op':'remove','path':'/l/-'}",
        "{'op':'incr','path':'/o','value':1}",
        "{'op':'incr','path':'/n','value':'1'}",
        "{'op':'incr','path':'/n','value':1.7e308},{'op':'incr','path':'/n','value':1.7e308}",
        "{'op':'move','from':'/none','path':'/m'}",
        "{'op':'move','from':'/o','path':'/o/inner'}",
        "{'op':'move','from':'/port','path':'/m'}",
        "{'op':'set','path':'/port','value':'bari'}",
        "{'op':'set','path':'/id','value':'b'}",
        "{'op':'set','path':'/_ts','value':1}",
        "{'op':'copy','from':'/n','path':'/m'}",
        "{'op':'set','path':'/n','value':2},{'op':'remove','path':'/none'}",
        ""
      })
  void refusesAndChangesNothing(String operations) {
    Reply created = port.create(GENOA, ITEM);
    assertThat(port.patch(GENOA, "a", "[" + operations + "]").status()).isEqualTo(400);
    assertThat(port.read(GENOA, "a").json()).isEqualTo(created.json());
  }

  @Test
  void takesTenOperationsAndCostsMoreThanAReplace() {
    port.create(GENOA, ITEM);
    String step = "{'op':'incr','path':'/n','value':1}";
    assertThat(port.patch(GENOA, "a", Collections.nCopies(11, step).toString()).status())
        .isEqualTo(400);
    assertThat(port.patch(GENOA, "a", Collections.nCopies(10, step).toString()).json().integer("n"))
        .contains(11L);
    assertThat(port.patch(GENOA, "a", "[" + step + "]").charge()).isEqualTo(11.05);
    assertThat(port.patch(GENOA, "none", "[" + step + "]").status()).isEqualTo(404);
  }

  @Test
  void aConditionIsCheckedAgainstTheStoredItem() {
    port.create(GENOA, ITEM);
    String patch = "{'condition':'%s','operations':[{'op':'add','path':'/pilot','value':'p1'}]}";
    String once = patch.formatted("FROM t WHERE NOT IS_DEFINED(t.pilot)");

    Reply first = port.patch(GENOA, "a", once);
    Reply second = port.patch(GENOA, "a", once);

    assertThat(List.of(first.status(), second.status())).containsExactly(200, 412);
    assertThat(port.read(GENOA, "a").json()).isEqualTo(first.json());
    assertThat(port.patch(GENOA, "a", patch.formatted("t.n = 1")).status()).isEqualTo(400);
    Headers stale = key(GENOA).set(Header.IF_MATCH, "\"stale\"");
    assertThat(port.send(Verb.PATCH, "docs/a", stale, patch.formatted("")).status()).isEqualTo(412);
  }
}
