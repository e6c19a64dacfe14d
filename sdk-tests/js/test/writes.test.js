import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ChangeFeedMode, ChangeFeedStartFrom } from "@azure/cosmos";
import { newContainer, query, refused, send } from "../harness.js";

const genoa = (id, more) => ({ id, port: "genoa", ...more });
const create = (resourceBody) => ({ operationType: "Create", resourceBody });
const split = (container, range) => send("POST", `/_orrery/${container.url}/split`, { range });

/** Reads a change feed until it has no more, and returns its rows and where to go on from. */
async function drain(container, changeFeedStartFrom, options = {}) {
  const feed = container.items.getChangeFeedIterator({
    changeFeedStartFrom,
    maxItemCount: 10,
    ...options,
  });
  const rows = [];
  for (;;) {
    const page = await feed.readNext();
    if (page.statusCode === 304) {
      return { rows, next: ChangeFeedStartFrom.Continuation(page.continuationToken) };
    }
    rows.push(...page.result);
  }
}

test("a batch commits all or nothing", async () => {
  const container = await newContainer("/port", { throughput: 30000 });
  const increment = { operations: [{ op: "incr", path: "/n", value: 2 }] };
  const done = await container.items.batch(
    [
      create(genoa("a", { n: 1 })),
      { operationType: "Patch", id: "a", resourceBody: increment },
      { operationType: "Read", id: "a" },
    ],
    "genoa",
  );
  assert.equal(done.result[2].resourceBody.n, 3);

  const undone = await container.items.batch([create(genoa("b")), create(genoa("a"))], "genoa");
  assert.deepEqual(
    undone.result.map((result) => result.statusCode),
    [424, 409],
  );
  assert.equal((await container.item("b", "genoa").read()).statusCode, 404);
});

test("bulk routes every kind of key, and goes on after a split", async () => {
  const container = await newContainer("/fleet,/boat", { throughput: 30000 });
  const boats = ["b", 0, 1.5, true, null, "Forlì", undefined];
  const operations = (prefix) =>
    Array.from({ length: 70 }, (_, i) => {
      const item = { id: `${prefix}${i}`, fleet: `f${i}`, boat: boats[i % boats.length] };
      const partitionKey = [item.fleet, item.boat === undefined ? {} : item.boat];
      return { ...create(item), partitionKey };
    });

  const first = await container.items.bulk(operations("a"));
  await split(container, 0);
  const second = await container.items.executeBulkOperations(operations("b"));

  assert.deepEqual(new Set(first.map((result) => result.statusCode)), new Set([201]));
  assert.deepEqual(new Set(second.map((result) => result.response?.statusCode)), new Set([201]));
  assert.deepEqual(await query(container, "SELECT VALUE COUNT(1) FROM c"), [140]);
});

test("a patch is a list of operations, or has a condition", async () => {
  const container = await newContainer("/port");
  const { item } = await container.items.create(genoa("a", { tags: [] }));
  const once = {
    condition: "FROM t WHERE NOT IS_DEFINED(t.pilot)",
    operations: [{ op: "add", path: "/pilot", value: "p1" }],
  };

  await item.patch(once);
  await refused(412, item.patch(once));
  const { resource } = await item.patch([{ op: "add", path: "/tags/-", value: "x" }]);

  assert.deepEqual([resource.pilot, resource.tags], ["p1", ["x"]]);
});

test("a unique key holds until its partition is deleted", async () => {
  const uniqueKeyPolicy = { uniqueKeys: [{ paths: ["/berth"] }] };
  const container = await newContainer("/port", { uniqueKeyPolicy });
  await container.items.create(genoa("a", { berth: 1 }));

  await refused(409, container.items.create(genoa("b", { berth: 1 })));
  await container.deleteAllItemsForPartitionKey("genoa");
  await container.items.create(genoa("b", { berth: 1 }));

  assert.deepEqual(await query(container, "SELECT VALUE c.id FROM c"), ["b"]);
});

test("an expired item is gone from reads and queries, and its id is free", async () => {
  const container = await newContainer("/port", { defaultTtl: -1 });
  await container.items.create(genoa("a", { ttl: 1 }));
  await container.items.create(genoa("b"));

  await sleep(1100);

  assert.equal((await container.item("a", "genoa").read()).statusCode, 404);
  assert.deepEqual(await query(container, "SELECT VALUE c.id FROM c"), ["b"]);
  assert.equal((await container.items.create(genoa("a"))).statusCode, 201);
});

test("the change feed of a container, a prefix and a key goes on across a split", async () => {
  const container = await newContainer("/fleet,/boat");
  const boat = (i) => ({ id: `i${i}`, fleet: i < 40 ? "north" : "south", boat: `b${i}` });
  await container.items.bulk(Array.from({ length: 50 }, (_, i) => create(boat(i))));
  const before = await drain(container, ChangeFeedStartFrom.Beginning());
  await split(container, 0);

  const north = await drain(container, ChangeFeedStartFrom.Beginning(["north"]));
  const one = await drain(container, ChangeFeedStartFrom.Beginning(["north", "b5"]));
  await container.items.create({ id: "late", fleet: "north", boat: "b5" });

  assert.deepEqual([before.rows.length, north.rows.length, one.rows.length], [50, 40, 1]);
  for (const { next } of [before, north, one]) {
    const { rows } = await drain(container, next);
    assert.deepEqual(
      rows.map((row) => row.id),
      ["late"],
    );
  }
});

test("the feed of all versions and deletes has every change", async () => {
  const container = await newContainer("/port");
  const mode = { changeFeedMode: ChangeFeedMode.AllVersionsAndDeletes };
  const now = await drain(container, ChangeFeedStartFrom.Now(), mode);
  const { item } = await container.items.create(genoa("a", { n: 1 }));
  await item.replace(genoa("a", { n: 2 }));
  await item.delete();

  const { rows } = await drain(container, now.next, mode);

  assert.deepEqual(
    rows.map((row) => [row.metadata.operationType, row.current?.n]),
    [
      ["create", 1],
      ["replace", 2],
      ["delete", undefined],
    ],
  );
});
