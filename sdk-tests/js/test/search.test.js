// Spatial, vector and full-text search on three partitions, with and without the SDK's own merging.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newContainer, query } from "../harness.js";

const container = await newContainer("/id", {
  throughput: 30000,
  vectorEmbeddingPolicy: {
    vectorEmbeddings: [
      { path: "/v", dataType: "float32", dimensions: 2, distanceFunction: "euclidean" },
    ],
  },
  fullTextPolicy: {
    defaultLanguage: "en-US",
    fullTextPaths: [{ path: "/text", language: "en-US" }],
  },
  indexingPolicy: {
    vectorIndexes: [{ path: "/v", type: "quantizedFlat" }],
    fullTextIndexes: [{ path: "/text" }],
  },
});

// Item n is at longitude n and has the vector (n, 1). Every tenth says "kite" n / 10 times.
await Promise.all(
  Array.from({ length: 40 }, (_, n) =>
    container.items.create({
      id: `${n}`,
      n,
      v: [n, 1],
      text: `A harbour${" kites".repeat(n % 10 === 0 ? n / 10 : 0)}`,
      at: { type: "Point", coordinates: [n, 0] },
    }),
  ),
);

const text = "FullTextScore(c.text, @word)";
const near = "VectorDistance(c.v, @q)";
const parameters = [
  { name: "@word", value: "kite" },
  { name: "@q", value: [9.9, 1] },
  { name: "@place", value: { type: "Point", coordinates: [2.5, 0] } },
];
const cases = [
  [`TOP 3 * FROM c WHERE c.n != 9 ORDER BY ${near}`, [10, 11, 8]],
  [`c.n FROM c ORDER BY ${near} OFFSET 1 LIMIT 2`, [9, 11]],
  [`TOP 3 * FROM c ORDER BY RANK ${text}`, [30, 20, 10]],
  [`c.n FROM c ORDER BY RANK ${near} OFFSET 1 LIMIT 2`, [9, 11]],
  [`TOP 3 c.n FROM c ORDER BY RANK RRF(${near}, ${text})`, [10, 9, 11]],
  [`TOP 3 c.n FROM c ORDER BY RANK RRF(${near}, ${text}, [1, 100])`, [30, 20, 10]],
  ["c.n FROM c WHERE FullTextContains(c.text, @word) ORDER BY c.n", [10, 20, 30]],
  ["c.n FROM c WHERE ST_DISTANCE(c.at, @place) < 60000 ORDER BY c.n", [2, 3]],
];

for (const [sql, expected] of cases) {
  for (const forceQueryPlan of [false, true]) {
    test(`SELECT ${sql}, forceQueryPlan ${forceQueryPlan}`, async () => {
      const spec = { query: `SELECT ${sql}`, parameters };
      const rows = await query(container, spec, { forceQueryPlan, maxItemCount: 2 });
      assert.deepEqual(
        rows.map((row) => row.n),
        expected,
      );
    });
  }
}
