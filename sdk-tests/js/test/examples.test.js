// Microsoft's published queries and their results, on three partitions. None is set aside.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { newContainer, query } from "../harness.js";

const file = new URL("../../../../shared/vectors/sql-examples.jsonl", import.meta.url);
const systemProperties = ["_rid", "_self", "_etag", "_ts", "_attachments"];
const containers = new Map();

async function containerFor({ documents, compositeIndexes }) {
  const contents = JSON.stringify([documents, compositeIndexes]);
  if (!containers.has(contents)) {
    const definition = { throughput: 30000, indexingPolicy: { compositeIndexes } };
    const container = await newContainer("/id", definition);
    for (const item of documents) {
      await container.items.create(item);
    }
    containers.set(contents, container);
  }
  return containers.get(contents);
}

function matches(found, expected, tolerance) {
  if (typeof found === "number" && typeof expected === "number") {
    return Math.abs(found - expected) <= tolerance * Math.abs(expected);
  }
  if (typeof found !== "object" || typeof expected !== "object" || !found || !expected) {
    return found === expected;
  }
  const names = Object.keys(found).filter((name) => !systemProperties.includes(name));
  return (
    Array.isArray(found) === Array.isArray(expected) &&
    names.length === Object.keys(expected).length &&
    names.every((name) => matches(found[name], expected[name], tolerance))
  );
}

async function check(example, forceQueryPlan) {
  // The published distances and areas come from an approximation of the ellipsoid.
  const tolerance = /\bST_/.test(example.query) ? 1e-6 : 1e-12;
  const rows = await query(await containerFor(example), example.query, { forceQueryPlan });
  const message = `found ${JSON.stringify(rows)}, not ${JSON.stringify(example.expected)}`;
  assert.equal(rows.length, example.expected.length, message);
  for (const expected of example.expected) {
    const at = rows.findIndex((row) => matches(row, expected, tolerance));
    assert.ok(example.ordered ? at === 0 : at >= 0, message);
    rows.splice(at, 1);
  }
}

const skip = !existsSync(file) && "needs ../shared/vectors/sql-examples.jsonl";

test("published examples", { skip }, async (suite) => {
  for (const example of readFileSync(file, "utf8").trim().split("\n").map(JSON.parse)) {
    await suite.test(`${example.name}, answered by the server`, () => check(example, false));
    await suite.test(`${example.name}, merged by the SDK`, () => check(example, true));
  }
});
