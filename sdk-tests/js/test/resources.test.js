import assert from "node:assert/strict";
import { test } from "node:test";
import { CosmosClient, PartitionKeyBuilder } from "@azure/cosmos";
import {
  client,
  database,
  endpoint,
  key,
  newClient,
  newContainer,
  query,
  refused,
  send,
  uniqueName,
} from "../harness.js";

const ifMatch = (condition) => ({ accessCondition: { type: "IfMatch", condition } });
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

test("a database is created, listed, queried and deleted", async () => {
  const id = uniqueName("Caffè 港+");
  const created = await client.databases.createIfNotExists({ id, throughput: 400 });
  await refused(409, client.databases.create({ id }));
  const { container } = await created.database.containers.create({ id });
  await container.items.create({ id: "a" });

  const listed = await client.databases.readAll({ maxItemCount: 1 }).fetchAll();
  assert.ok(listed.resources.some((each) => each.id === id));
  const found = await client.databases.query(`SELECT * FROM d WHERE d.id = '${id}'`).fetchAll();
  assert.equal(found.resources.length, 1);
  assert.equal((await created.database.readOffer()).resource.content.offerThroughput, 400);
  assert.equal((await container.item("a").read()).statusCode, 200);

  await created.database.delete();
  await refused(404, created.database.read());
  await refused(404, container.read());
});

test("a container's settings and throughput can be replaced, but not its key", async () => {
  const container = await newContainer("/tenant", { throughput: 30_000 });
  const { resource: definition } = await container.read();
  assert.equal((await container.getFeedRanges()).length, 3);

  await container.replace({ ...definition, defaultTtl: 60 });
  assert.equal((await container.read()).resource.defaultTtl, 60);
  const { resource: offer, offer: handle } = await container.readOffer();
  await handle.replace({ ...offer, content: { offerThroughput: 500 } });
  assert.equal((await container.readOffer()).resource.content.offerThroughput, 500);

  const partitionKey = { paths: ["/tenant", "/user"], kind: "MultiHash", version: 2 };
  const error = await refused(400, container.replace({ ...definition, partitionKey }));
  assert.match(error.message, /orrery copy/);
});

test("an item is created, read, replaced, upserted and deleted, on conditions", async () => {
  const container = await newContainer("/port");
  const version = (n) => ({ id: "a", port: "genoa", n });
  const item = container.item("a", "genoa");
  const first = await container.items.create(version(1));
  assert.equal(first.statusCode, 201);
  assert.equal(first.headers["x-ms-session-token"], "0:-1#1");
  await refused(409, container.items.create(version(1)));

  await item.replace(version(2), ifMatch(first.etag));
  await refused(412, item.replace(version(3), ifMatch(first.etag)));
  await refused(412, item.delete(ifMatch(first.etag)));
  const last = await container.items.upsert(version(4));
  assert.equal(last.statusCode, 200);
  assert.deepEqual((await item.read()).resource, last.resource);
  const unchanged = { accessCondition: { type: "IfNoneMatch", condition: last.etag } };
  assert.equal((await item.read(unchanged)).statusCode, 304);

  await refused(400, item.replace({ id: "a", port: "bari" }));
  await refused(413, item.replace({ ...version(5), fill: "x".repeat(5_000_000) }));
  assert.equal((await item.delete()).statusCode, 204);
  assert.equal((await item.read()).statusCode, 404);
});

test("awkward ids and text come back unchanged", async () => {
  const container = await newContainer("/port");
  const ids = ["caffè-港", "a b+c", "100%", "%41", "a:b;c=d&e", "😀"];
  for (const id of ids) {
    await container.items.create({ id, port: "Forlì", note: "x\0y" });
    const { resource } = await container.item(id, "Forlì").read();
    assert.deepEqual([resource.id, resource.note], [id, "x\0y"]);
  }
  const parameters = [{ name: "@p", value: "Forlì" }];
  const sql = "SELECT VALUE c.id FROM c WHERE c.port = @p";
  assert.deepEqual(await query(container, { query: sql, parameters }), ids);
});

test("every kind of value is a key of its own in both hash versions", async () => {
  const long = "é".repeat(120);
  const values = ["1", "", 1, 0, -2.5e300, true, false, null, undefined, `${long}a`, `${long}b`];
  for (const version of [1, 2]) {
    const partitionKey = { paths: ['/to/"home port"'], version };
    const container = await newContainer("", { partitionKey, throughput: 50_000 });
    for (const [n, value] of values.entries()) {
      await container.items.create({ id: "a", n, to: { "home port": value } });
    }
    for (const [n, value] of values.entries()) {
      assert.equal((await container.item("a", value).read()).resource.n, n);
    }
  }
});

test("a hierarchy is read by prefix, and its levels may be null or missing", async () => {
  const container = await newContainer("/fleet,/boat,/trip", { throughput: 30_000 });
  await container.items.create({ id: "a", fleet: "north", boat: 7, trip: true });
  await container.items.create({ id: "b", fleet: "north", boat: 7, trip: null });
  await container.items.create({ id: "c", fleet: "north", boat: 8 });
  await container.items.create({ id: "d", fleet: "south", boat: 7, trip: true });
  const ids = (partitionKey) => query(container, "SELECT VALUE c.id FROM c", { partitionKey });
  const noTrip = new PartitionKeyBuilder().addValue("north").addValue(8).addNoneValue().build();

  assert.deepEqual(await ids(["north", 7]), ["a", "b"]);
  assert.deepEqual(await ids(["north"]), ["a", "b", "c"]);
  assert.equal((await container.item("b", ["north", 7, null]).read()).statusCode, 200);
  assert.equal((await container.item("c", noTrip).read()).statusCode, 200);
  const byBoat = await query(container, "SELECT VALUE c.id FROM c WHERE c.boat = 7");
  assert.deepEqual(byBoat.sort(), ["a", "b", "d"]);
  assert.deepEqual(await query(container, "SELECT COUNT(1) FROM c"), [{ $1: 4 }]);
});

test("a filter on the key visits one physical partition, and another filter all", async () => {
  const container = await newContainer("/user", { throughput: 50_000 });
  await times(10, (i) => container.items.create({ id: `i${i}`, user: `u${i}` }));
  const requests = async () => {
    const { body } = await send("GET", `/_orrery/${container.url.replace(/^\//, "")}/partitions`);
    return body.partitions.map((partition) => partition.use.requests);
  };
  const visits = async (filter) => {
    const before = await requests();
    assert.deepEqual(await query(container, `SELECT VALUE c.id FROM c WHERE ${filter}`), ["i1"]);
    return (await requests()).filter((count, index) => count > before[index]).length;
  };

  assert.equal(await visits("c.user = 'u1'"), 1);
  assert.equal(await visits("c.id = 'i1'"), 5);
});

test("a listing resumes from its tokens", async () => {
  const container = await newContainer("/id", { throughput: 30_000 });
  await times(20, (i) => container.items.create({ id: `i${i}` }));

  const seen = [];
  let continuationToken;
  do {
    const page = await container.items.readAll({ maxItemCount: 6, continuationToken }).fetchNext();
    assert.ok(page.resources.length <= 6);
    seen.push(...page.resources.map((item) => item.id));
    continuationToken = page.continuationToken;
  } while (continuationToken);

  assert.equal(seen.length, 20);
  assert.equal(new Set(seen).size, 20);
});

test("a container created again does not confuse a client that cached it", async () => {
  const cached = await newContainer("/k", { throughput: 30_000 });
  await cached.items.create({ id: "a", k: 1 });
  const ordered = () => query(cached, "SELECT VALUE c.id FROM c ORDER BY c.id");
  assert.deepEqual(await ordered(), ["a"]);

  const other = newClient().database(database.id);
  await other.container(cached.id).delete();
  await other.containers.create({ id: cached.id, partitionKey: "/k" });

  await cached.items.create({ id: "b", k: 2 });
  assert.equal((await cached.item("b", 2).read()).statusCode, 200);
  assert.deepEqual(await ordered(), ["b"]);
});

test("of racing creates of one id exactly one succeeds", async () => {
  const container = await newContainer("/id");
  const status = (outcome) => outcome.statusCode ?? outcome.code;
  const statuses = await times(64, () => container.items.create({ id: "a" }).then(status, status));

  assert.deepEqual(statuses.sort(), [201, ...Array(63).fill(409)]);
});

test("the port serves plain HTTP too, and checks signatures", async () => {
  const plain = new CosmosClient({ endpoint: endpoint.replace("https:", "http:"), key });
  assert.equal((await plain.database(database.id).read()).statusCode, 200);
  await refused(401, newClient({ key: "d3Jvbmc=" }).database(database.id).read());
});

test("the older calls for ranges, plans and changes work", async () => {
  const container = await newContainer("/k", { throughput: 30000 });
  await container.items.create({ id: "a", k: "x" });

  const { resources: ranges } = await container.readPartitionKeyRanges().fetchAll();
  const { result: plan } = await container.getQueryPlan("SELECT TOP 2 * FROM c");
  const changes = await container.items.changeFeed("x", { startFromBeginning: true }).fetchNext();

  assert.equal(ranges.length, 3);
  assert.equal(plan.queryInfo.top, 2);
  assert.equal(changes.result[0].id, "a");
});
