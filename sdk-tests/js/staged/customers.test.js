// Needs the sample customers in shop/customer. DurabilityTest loads them, and kills the server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { client, query } from "../harness.js";

const container = client.database("shop").container("customer");
const chloe = "0E57A241-1B95-43A2-BCFB-637608B0AD1A";

test("all the items are there, over three physical partitions", async () => {
  assert.equal((await container.getFeedRanges()).length, 3);
  assert.deepEqual(await query(container, "SELECT VALUE COUNT(1) FROM c"), [1584]);
  assert.equal(new Set(await query(container, "SELECT VALUE c.id FROM c")).size, 1584);
});

test("a customer and their orders are found by key", async () => {
  const { resource } = await container.item(chloe, chloe).read();
  const orders = await query(container, {
    query: "SELECT * FROM c WHERE c.customerId = @id AND c.type = 'salesOrder'",
    parameters: [{ name: "@id", value: chloe }],
  });
  assert.equal(resource.firstName, "Chloe");
  assert.equal(orders.length, resource.salesOrderCount);
});
