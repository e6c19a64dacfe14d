import assert from "node:assert/strict";
import { test } from "node:test";
import { newContainer, refused } from "../harness.js";

test("an item is created, read, replaced and deleted", async () => {
  const container = await newContainer("/port");
  const created = await container.items.create({ id: "a", port: "genoa", n: 1 });
  assert.equal(created.statusCode, 201);
  await refused(409, container.items.create({ id: "a", port: "genoa" }));

  const item = container.item("a", "genoa");
  await item.replace({ id: "a", port: "genoa", n: 2 });
  assert.equal((await item.read()).resource.n, 2);

  assert.equal((await item.delete()).statusCode, 204);
  assert.equal((await item.read()).statusCode, 404);
});
