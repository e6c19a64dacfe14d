package io.orrery.script;

import static io.orrery.script.ScriptFixture.GENOA;
import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.api.items.ItemRequests;
import io.orrery.client.Reply;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.sql.SqlQuery;
import io.orrery.testing.TestServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
  private static final TestServer SERVER = new TestServer();

  private final ScriptFixture scripts = new ScriptFixture(SERVER);
  private final ItemRequests items = scripts.items();

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private void createBoats() {
    for (int n = 1; n <= 5; n++) {
      items.create(GENOA, "{'id':'b%d','port':'genoa','n':%d,'crew':[%d,0]}".formatted(n, n, n));
    }
    items.create("['bari']", "{'id':'elsewhere','port':'bari','n':3}");
  }

  @Test
  void aProcedureUsesEveryOperationInOneTransaction() {
    String before = items.now();

    String result =
        scripts.result(
            """
            __.createDocument(link, {port: 'genoa', n: 1}, function (error, made) {
              made.n = 2;
              __.replaceDocument(made._self, made, {etag: made._etag}, function (error, replaced) {
                __.patchDocument(made._self, [{op: 'incr', path: '/n', value: 5}]);
                __.upsertDocument(__.getAltLink(), {id: 'b', port: 'genoa'});
                __.deleteDocument(__.getAltLink() + '/docs/b');
                __.readDocument(made._self, function (error, read) { out([read.n, read.id.length]); });
              });
            });
            """);

    assertThat(result).isEqualTo("[7,36]");
    assertThat(items.drain(ItemRequests.ALL_VERSIONS, new Headers(), before).rows())
        .hasSize(5)
        .allMatch(row -> row.get("metadata").get("lsn").toString().equals("1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          400 | boom           | throw new Error('boom')
          409 | taken          | throw new Error(ErrorCodes.Conflict, 'taken')
          400 | plain          | throw 'plain'
          400 | aborted        | try { getContext().abort(new Error('aborted')); } catch (e) {}
          400 | rejected       | Promise.reject(new Error('rejected'))
          409 | already exists | __.createDocument(link, {id: 'a', port: 'genoa'})
          404 | No item        | __.readDocument(link + 'docs/x', function (e) { throw e; })
          400 | partition key  | __.createDocument(link, {id: 'b', port: 'bari'})
          400 | own collection | __.createDocument('dbs/db/colls/other', {id: 'b', port: 'genoa'})
          400 | 'id'           | __.createDocument(link, {port: 'genoa'}, {disableAutomaticIdGeneration: true})
          400 | stack depth    | (function again() { again(); })()
          """)
  void anErrorUndoesEverything(int substatus, String message, String statement) {
    Reply reply =
        scripts.run(
            "__.createDocument(link, {id: 'a', port: 'genoa'}, function () { %s });"
                .formatted(statement));

    assertThat(List.of(reply.status(), reply.substatus())).containsExactly(400, substatus);
    assertThat(reply.errorMessage()).contains(message);
    assertThat(items.ids()).isEmpty();
  }

  @Test
  void queriesSeeTheirOwnPartitionWithTheScriptsWrites() {
    createBoats();
    scripts.define("udfs", "twice", "function (n) { return 2 * n; }").orThrow();

    String result =
        scripts.result(
            """
            var all = [];
            function ask(query) { __.queryDocuments(link, query, (e, rows) => { if (e) throw e; out(all.concat([rows])); all.push(rows); }); }
            __.deleteDocument(__.getAltLink() + '/docs/b1');
            __.upsertDocument(link, {id: 'b2', port: 'genoa', n: 20});
            __.createDocument(link, {id: 'new', port: 'genoa', n: 3});
            ask('SELECT VALUE c.id FROM c');
            ask('SELECT VALUE SUM(c.n) FROM c');
            ask('SELECT TOP 2 VALUE udf.twice(c.n) FROM c ORDER BY c.n DESC');
            ask({query: 'SELECT VALUE c.id FROM c WHERE c.n = @n', parameters: [{name: '@n', value: 3}]});
            """);

    assertThat(result).isEqualTo("[['b2','b3','b4','b5','new'],[35],[40,10],['b3','new']]");
  }

  @Test
  void aProcedureCanDeleteWhatItPagesThrough() {
    createBoats();

    String pages =
        scripts.result(
            """
            var sizes = [];
            (function page(continuation) {
              __.filter(d => d.n != 2, {pageSize: 2, continuation}, function (e, found, more) {
                sizes.push(found.length);
                found.forEach(d => __.deleteDocument(d._self));
                more.continuation ? page(more.continuation) : out(sizes);
              });
            })();
            """);

    assertThat(pages).isEqualTo("[2,2]");
    assertThat(items.ids()).containsExactly("b2", "elsewhere");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          __.pluck('n')                                                  | [1,2,3,4,5]
          __.map(d => d.n * 2, {pageSize: 2})                            | [2,4]
          __.chain().filter(d => d.n > 3).pluck('id').value()            | ['b4','b5']
          __.chain().sortByDescending(d => d.n).pluck('n').value()       | [5,4,3,2,1]
          __.chain().filter(d => d.n < 3).pluck('crew').flatten().value()| [1,0,2,0]
          __.unwind(d => d.crew, (d, m) => d.id + m, {pageSize: 2})      | ['b11','b10']
          __.sortBy(d => -d.n, (e, rows) => out(rows[0].id))             | 'b5'
          """)
  void chainedQueries(String query, String expected) {
    createBoats();
    assertThat(scripts.result(query)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          var r = []; for (var i = 0; i < 3; i++) { const x = i; r.push(x); } out(r)       | [0,1,2]
          var r = []; for (const x of [1, 2]) r.push(() => x); out(r.map(f => f()))        | [1,2]
          var r = []; for (let i = 0; i < 5; i++) { r.push(() => i); i++; continue; } out(r.map(f => f())) | [1,3,5]
          var r = []; a: for (let i = 0; i < 2; i++) for (const [k] of [[7], [8]]) { r.push(() => i + k); continue a; } out(r.map(f => f())) | [7,8]
          var r = []; for (const {a, b: [c]} of [{a: 1, b: [5]}, {a: 2, b: [1]}]) r.push(() => a + c); out(r.map(f => f())) | [6,3]
          var r = []; for (const [k, v] of [[1, 2], [3, 4]]) { const {x} = {x: k}; r.push(() => x + v); } out(r.map(f => f())) | [3,7]
          const {a = 5, b: [c = 6]} = {a: 1, b: []}; out([a, c, (function ({d = 2}) { return d; })({})]) | [1,6,2]
          let c = 9, r; { const {c = 5} = {c: 1}; r = c; } out([r, c])                     | [1,9]
          const o = {const: 'const await x', async: 1}; out([o.const, /const /.source, `const ${o.async}`]) | ['const await x','const ','const 1']
          (async function () { const a = await 1; out(a + await Promise.resolve(2) * 2); })() | 5
          const f = async x => await x + 1; f(1).then(out)                                 | 2
          const f = async (x) => ({x}); (async () => { out((await f(1)).x); })()           | 1
          const o = {n: 4, async get() { return this.n + arguments[0]; }}; o.get(1).then(out) | 5
          async function f() { try { await Promise.reject(3); } catch (e) { out(e); } } f() | 3
          (async () => { for (const id of ['a', 'b']) { out((await new Promise(ok => __.createDocument(link, {id, port: 'genoa'}, (e, d) => ok(d)))).id); } })() | 'b'
          """)
  void modernSyntaxMeansWhatItDoesElsewhere(String statements, String expected) {
    assertThat(scripts.result(statements)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "function (a) { __.response.setBody(a); }",
        "/* Echoes. */\n// Once.\nfunction(a) { __.response.setBody(a); };",
        "function main(a) { help(a); }\nfunction help(a) { __.response.setBody(a); }",
        "async function(a) { __.response.setBody(await a); }",
        "(a) => { __.response.setBody(a); }"
      })
  void aBodyMayBeWrittenInSeveralWays(String source) {
    assertThat(scripts.start(source, JsonNumber.of(7)).join().orThrow().text()).isEqualTo("7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "function () {",
        "1 + 1",
        "",
        "function (list) { for (const {a = 1} of list) {} }",
        "function (a) { [a = 1] = [2]; }"
      })
  void aBodyThatCannotRunProperlyIsRefusedAtOnce(String source) {
    assertThat(scripts.define("sprocs", "bad", source).status()).isEqualTo(400);
  }

  @Test
  void aScriptReachesNoJavaAndLeavesNothingForTheNext() {
    String names = "['java', 'Packages', 'importClass', 'JavaImporter', 'XML', 'load', 'require']";
    assertThat(scripts.result("out(" + names + ".filter(name => name in globalThis))"))
        .isEqualTo("[]");
    assertThat(
            scripts.result(
                "try { null.x } catch (e) { out([typeof e.rhinoException, typeof e.javaException]) }"))
        .isEqualTo("['undefined','undefined']");

    scripts.run("leaked = 1; Array.prototype.leaked = 1").orThrow();
    assertThat(scripts.result("out([typeof leaked, typeof [].leaked])"))
        .isEqualTo("['undefined','undefined']");
  }

  @Test
  void aRunawayScriptIsStoppedAndUndoneWhileOtherRequestsCarryOn() {
    String afterAWrite =
        "function () { __.createDocument(__.getSelfLink(), {id: 'a', port: 'genoa'}, () => { %s }); }";
    var other = new ScriptFixture(SERVER);
    CompletableFuture<Reply> loop = scripts.start(afterAWrite.formatted("while (true) {}"));

    assertThat(items.create("['bari']", "{'id':'b','port':'bari'}").status()).isEqualTo(201);
    assertThat(items.read(GENOA, "a").status()).isEqualTo(404);
    Reply greedy =
        other
            .start(afterAWrite.formatted("var s = 'x'; while (true) { s += s; s.indexOf('y'); }"))
            .join();

    assertThat(greedy.errorMessage()).contains("256 MB");
    assertThat(loop.join().status()).isEqualTo(408);
    assertThat(items.ids()).containsExactly("b");
    assertThat(other.items().ids()).isEmpty();
    assertThat(scripts.result("out(1)")).isEqualTo("1");
  }

  @Test
  void callsAreNotAcceptedWithoutEndAndWhatWasAcceptedCommits() {
    String count =
        scripts.result(
            """
            var count = 0, pad = 'x'.repeat(1 << 20);
            while (__.createDocument(link, {port: 'genoa', pad})) count++;
            out(count);
            """);
    assertThat(items.ids()).isNotEmpty().hasSize(Integer.parseInt(count));
  }

  @Test
  void aProcedureIsChargedForItsOperationsAndThrottled() {
    var small =
        new ScriptFixture(
            new ItemRequests(
                SERVER.newContainer(
                    "/port", "{}", new Headers().set(Header.OFFER_THROUGHPUT, 400))));

    Reply first =
        small.run("for (var i = 0; i < 2000; i++) __.createDocument(link, {port: 'genoa'})");

    assertThat(first.charge()).isBetween(2000 * 5.9, 2000 * 5.91);
    assertThat(small.run("out(1)").status()).isEqualTo(429);
  }

  @Test
  void triggersShareTheWritesTransaction() {
    scripts.trigger(
        "stamp",
        "Pre",
        "All",
        "function () { var item = __.request.getBody(); item.by = __.request.getOperationType();"
            + " __.request.setBody(item); }");
    scripts.trigger(
        "audit",
        "Post",
        "Create",
        "function () { var item = __.response.getBody(); if (item.bad) throw new Error('no');"
            + " __.readDocument(item._self, (e, read) => __.createDocument(__.getSelfLink(),"
            + " {id: 'log-' + read.id, port: 'genoa'})); }");
    Headers both =
        ItemRequests.key(GENOA)
            .set(Header.PRE_TRIGGERS, "stamp")
            .set(Header.POST_TRIGGERS, "audit");

    Reply good = scripts.post("docs", json("{'id':'a','port':'genoa'}"), both);
    Reply bad = scripts.post("docs", json("{'id':'b','port':'genoa','bad':true}"), both);

    assertThat(good.orThrow().json().string("by")).contains("Create");
    assertThat(bad.status()).isEqualTo(400);
    assertThat(items.ids()).containsExactly("a", "log-a");
    assertThat(items.send(Verb.DELETE, "docs/a", both, "").errorMessage())
        .contains("cannot run on a Delete");
    for (String name : List.of("audit", "none", "stamp,stamp")) {
      Headers wrong = ItemRequests.key(GENOA).set(Header.PRE_TRIGGERS, name);
      assertThat(scripts.post("docs", json("{'id':'c','port':'genoa'}"), wrong).status())
          .isEqualTo(400);
    }
  }

  @Test
  void aScriptLeavesNothingToTheNext() {
    createBoats();
    String leaver = "function () { Promise.resolve().then(() => { throw 'late'; }); return 1; }";
    scripts.define("udfs", "leave", leaver).orThrow();
    JsonObject query = SqlQuery.of("SELECT VALUE udf.leave() FROM c").toJson();

    scripts.run("/s/.test('a secret');").orThrow();
    scripts.post("docs", query, new Headers().set(Header.IS_QUERY, "true")).orThrow();

    assertThat(scripts.result("out([RegExp.rightContext]);")).isEqualTo("['']");
  }

  @Test
  void functionsTakeAndGiveAnyJson() {
    createBoats();
    scripts.define("udfs", "odd", "function (n, crew) { if (n % 2) return {crew: crew[0]}; }");
    scripts.define("udfs", "meddle", "function () { return getContext(); }");
    Function<String, Reply> query =
        sql ->
            scripts.post(
                "docs", SqlQuery.of(sql).toJson(), new Headers().set(Header.IS_QUERY, "true"));

    assertThat(query.apply("SELECT VALUE udf.odd(c.n, c.crew) FROM c").json().objects("Documents"))
        .containsExactly(json("{'crew':1}"), json("{'crew':3}"), json("{'crew':5}"));
    assertThat(query.apply("SELECT VALUE udf.meddle() FROM c").errorMessage())
        .contains("getContext");
    assertThat(query.apply("SELECT VALUE udf.none(1) FROM c WHERE c.n = 99").status())
        .isEqualTo(400);
  }
}
