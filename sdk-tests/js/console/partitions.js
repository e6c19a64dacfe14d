import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { confirm, origin, press, see, viewOf, visit } from "./browser.js";

const sdk = () => import("../harness.js");

test("scales, splits, redistributes and merges, and opens a hierarchy level by level", async () => {
  const { newContainer, send } = await sdk();
  const container = await newContainer("/tenant,/user", { throughput: 1000 });
  await container.items.create({ id: "1", tenant: "Contoso", user: "Alice" });
  await container.items.create({ id: "2", tenant: "Fabrikam", user: "Bob" });
  const budgets = async () => {
    const { body } = await send("GET", `/_orrery/${container.url.replace(/^\//, "")}/partitions`);
    return body.partitions.map(({ range }) => range.budget);
  };

  await visit(viewOf(container, "partitions?open=0"), async (page) => {
    await press(page, '"Contoso"');
    await see(page.locator(".keys"), '"Alice"');
    assert.equal(await page.getByText('"Bob"').count(), 0);

    await press(page, "Scale…");
    await page.getByLabel("Mode").selectOption("Autoscale");
    await page.getByLabel("RU/s").fill("4000");
    await confirm(page, "Scale");
    await see(page, "autoscale");
    await press(page, "Split…");
    await confirm(page, "Split");
    assert.deepEqual(await budgets(), [2000, 2000]);

    await press(page, "Redistribute…");
    await page.getByLabel("Partition 1").fill("3000");
    await page.getByLabel("Partition 2").fill("1000");
    await confirm(page, "Redistribute");
    assert.deepEqual(await budgets(), [3000, 1000]);

    await press(page, "Merge…");
    await see(page, "That leaves 1 partition of 4,000 RU/s.");
    await confirm(page, "Merge");
    assert.deepEqual(await budgets(), [4000]);
  });
});

test("offers the cheapest cure for a hot partition, and applies it", async () => {
  const { database, send } = await sdk();
  const containers = `/dbs/${database.id}/colls`;
  const definition = { id: "hot", partitionKey: { paths: ["/id"], kind: "Hash", version: 2 } };
  const layout = {
    "x-ms-offer-throughput": 30_000,
    "x-orrery-partitions": 6,
    "x-orrery-load-scale": 100,
  };
  await send("POST", containers, definition, layout);
  const reads = Array(80).fill({ operationType: "Read", id: "a", partitionKey: '["a"]' });
  const bulk = {
    "x-ms-cosmos-is-batch-request": true,
    "x-ms-cosmos-batch-atomic": false,
    "x-ms-cosmos-batch-continue-on-error": true,
  };
  const refusals = async () => {
    const { body } = await send("POST", `${containers}/hot/docs`, reads, bulk);
    return body.filter(({ statusCode }) => statusCode === 429).length;
  };
  await send(
    "POST",
    `${containers}/hot/docs`,
    { id: "a" },
    { "x-ms-documentdb-partitionkey": '["a"]', "x-orrery-skip-budget": true },
  );
  // A burst that straddles two seconds may fit both budgets.
  while ((await refusals()) < 25) {
    await setTimeout(1000);
  }

  await visit(viewOf(database.container("hot"), "partitions"), async (page) => {
    await see(page, '"a" is overloading');
    await press(page, "Redistribute, with");
    await confirm(page, "Apply");
    await see(page, "Nothing is wrong");
    await setTimeout(1000);
    assert.equal(await refusals(), 0);
  });
});

test("creates a secondary index, and pauses and resumes it", async () => {
  const container = await (await sdk()).newContainer("/id");
  await container.items.create({ id: "1", email: "a@example.com" });
  await visit("/_explorer/index.html#/jobs", async (page) => {
    await press(page, "New secondary index…");
    await page.getByLabel("Source").selectOption(`${container.database.id}/${container.id}`);
    await page.getByLabel("Name").fill("byEmail");
    await page.getByLabel("Partition key").fill("/email");
    await confirm(page, "Create");

    const job = page.locator(".card", { hasText: "byEmail" });
    await see(job, "Following");
    await press(job, "Pause");
    await see(job, "Paused");
    await press(job, "Resume");
    await see(job, "Following");
  });
});

test("serves only its own files, under a strict policy, and says when a container is gone", async () => {
  const index = await fetch(`${origin}/_explorer/index.html`);
  assert.match(
    index.headers.get("content-security-policy"),
    /^default-src 'none'; script-src 'self';/,
  );
  assert.equal((await fetch(`${origin}/_explorer/..%2Fsimplelogger.properties`)).status, 404);
  assert.equal((await fetch(origin)).status, 401);

  await visit("/_explorer/index.html#/containers/no/such", (page) =>
    see(page.getByRole("alert"), "does not exist"),
  );
});
