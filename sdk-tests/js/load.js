// The client of the javascript-sdk benchmark. It prints each workload's rate a second, as JSON.
// Arguments: the endpoint, the key, a JSON Lines file of the items in shop/orders, and the
// milliseconds for which to time each workload.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { CosmosClient } from "@azure/cosmos";

const [endpoint, key, file, millis] = process.argv.slice(2);
const items = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
const client = new CosmosClient({
  endpoint,
  key,
  connectionPolicy: { enableEndpointDiscovery: false },
});
const orders = client.database("shop").container("orders");

async function read(item) {
  const { resource } = await orders.item(item.id, item.customerId).read();
  assert.equal(resource.note, item.note);
}

async function query(item) {
  const parameters = [{ name: "@sku", value: item.sku }];
  const found = orders.items.query({ query: "SELECT * FROM c WHERE c.sku = @sku", parameters });
  assert.equal((await found.fetchAll()).resources.length, 10);
}

async function spell(operation, atOnce) {
  const start = performance.now();
  let done = 0;
  async function keepGoing() {
    while (performance.now() - start < Number(millis)) {
      await operation(items[Math.floor(Math.random() * items.length)]);
      done++;
    }
  }
  await Promise.all(Array.from({ length: atOnce }, keepGoing));
  return (done * 1000) / (performance.now() - start);
}

/** The rate after a warm-up that lasts as long. */
async function rate(operation, atOnce) {
  await spell(operation, atOnce);
  return spell(operation, atOnce);
}

const rates = {
  reads: await rate(read, 16),
  upserts: await rate((item) => orders.items.upsert(item), 16),
  queries: await rate(query, 1),
};
console.log(JSON.stringify(rates));
client.dispose();
