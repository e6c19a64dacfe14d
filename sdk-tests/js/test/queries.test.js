// Queries that users have reported other servers to get wrong. Each is answered twice: in full by
// the server, and by the SDK from a plan.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newContainer, query, refused } from "../harness.js";

const ports = ["genoa", "bari", "pisa"];

async function load(items, definition = {}) {
  const container = await newContainer("/port", { throughput: 30000, ...definition });
  for (const [i, item] of items.entries()) {
    await container.items.create({ id: `i${i}`, ...item });
  }
  return container;
}

for (const forceQueryPlan of [false, true]) {
  const by = forceQueryPlan ? "merged by the SDK" : "answered by the server";
  // Under forceQueryPlan the SDK does not send the key at all.
  const inGenoa = { partitionKey: "genoa" };

  test(`a sorted query keeps to its page size, ${by}`, async () => {
    const ships = await load(
      [1, 2, 3, 4, 5, 6, 7].map((rank) => ({ rank, port: ports[rank % 3] })),
    );
    const sql = "SELECT VALUE c.rank FROM c ORDER BY c.rank DESC";
    const pages = [];
    const results = ships.items.query(sql, { forceQueryPlan, maxItemCount: 3 });
    while (results.hasMoreResults()) {
      pages.push((await results.fetchNext()).resources ?? []);
    }
    assert.ok(pages.every((page) => page.length <= 3));
    assert.deepEqual(pages.flat(), [7, 6, 5, 4, 3, 2, 1]);
    assert.deepEqual(await query(ships, sql, { ...inGenoa, maxItemCount: 3 }), [6, 3]);
  });

  test(`COUNT needs no VALUE, ${by}`, async () => {
    const ships = await load([{ port: "genoa" }, { port: "genoa" }, { port: "bari" }]);
    assert.deepEqual(await query(ships, "SELECT COUNT(1) FROM c", { forceQueryPlan }), [{ $1: 3 }]);
    assert.deepEqual(await query(ships, "SELECT VALUE COUNT(1) FROM c", { forceQueryPlan }), [3]);
  });

  test(`groups inside one key leave out the others, ${by}`, async () => {
    const days = ["03-01", "03-01", "03-02", "03-09", "03-01"];
    const log = await load(
      days.map((day, i) => ({ port: i < 4 ? "genoa" : "bari", log: { day } })),
    );
    const spec = {
      query: `SELECT COUNT(1) AS n, c.log.day FROM c
              WHERE c.log.day >= @a AND c.log.day <= @b GROUP BY c.log.day`,
      parameters: [
        { name: "@a", value: "03-01" },
        { name: "@b", value: "03-05" },
      ],
    };
    const groups = await query(log, spec, inGenoa);
    assert.deepEqual(
      groups.sort((a, b) => b.n - a.n),
      [
        { n: 2, day: "03-01" },
        { n: 1, day: "03-02" },
      ],
    );
  });

  test(`text outside ASCII is found unchanged, ${by}`, async () => {
    const item = { id: "caffè-港", port: "Forlì", note: "x\u0000y" };
    const spec = {
      query: "SELECT c.id, c.port, c.note FROM c WHERE c.port = @p",
      parameters: [{ name: "@p", value: "Forlì" }],
    };
    assert.deepEqual(await query(await load([item]), spec, { forceQueryPlan }), [item]);
  });

  test(`a computed property is queried, and a mistake has a code, ${by}`, async () => {
    const computedProperties = [{ name: "upper", query: "SELECT VALUE UPPER(c.port) FROM c" }];
    const ships = await load([{ port: "pisa" }], { computedProperties });
    assert.deepEqual((await ships.read()).resource.computedProperties, computedProperties);
    assert.deepEqual(await query(ships, "SELECT VALUE c.upper FROM c", { forceQueryPlan }), [
      "PISA",
    ]);
    const error = await refused(400, query(ships, "SELECT d.upper FROM c", { forceQueryPlan }));
    assert.match(error.message, /SC2001/);
  });
}
