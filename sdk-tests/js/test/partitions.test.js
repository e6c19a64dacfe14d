import assert from "node:assert/strict";
import { test } from "node:test";
import { database, newClient, newContainer, query, refused, send } from "../harness.js";

// An SDK that resends for ever must fail the test, not hang it.
const patient = { timeout: 60_000 };

const ids = (prefix, count) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);
const port = (n) => ({ id: `i${n}`, port: `p${n}`, n });

function assertSameIds(actual, expected) {
  assert.deepEqual([...actual].sort(), [...expected].sort());
}

async function load(container, first, count, item) {
  for (let n = first; n < first + count; n += 10) {
    await Promise.all(Array.from({ length: 10 }, (_, i) => container.items.create(item(n + i))));
  }
}

async function orrery(container, verb, action, body) {
  const reply = await send(verb, `/_orrery/${container.url.replace(/^\//, "")}/${action}`, body);
  assert.equal(reply.status, 200, JSON.stringify(reply.body));
  return reply.body;
}

/** Splits up to four partitions, then merges back to one. */
async function change(container) {
  const { partitions } = await orrery(container, "GET", "partitions");
  if (partitions.length === 4) {
    await orrery(container, "POST", "merge", { to: 1 });
  } else {
    await orrery(container, "POST", "split", { range: partitions.at(-1).range.id });
  }
}

test("writes, reads and queries go on through splits and merges", patient, async () => {
  const container = await newContainer("/port");
  await load(container, 0, 60, port);
  let changing = true;
  const changes = (async () => {
    for (let i = 0; i < 12; i++) {
      await change(container);
      await load(container, 1000 + 10 * i, 10, port);
    }
  })().finally(() => (changing = false));

  for (let n = 60; changing && n < 1000; n++) {
    await container.items.create(port(n));
    assert.equal((await container.item(`i${n}`, `p${n}`).read()).resource.n, n);
    const sql = "SELECT VALUE c.id FROM c WHERE c.n < 1000";
    assertSameIds(await query(container, sql, { maxItemCount: 20 }), ids("i", n + 1));
    const sorted = await query(container, `${sql} ORDER BY c.n`, { maxItemCount: 20 });
    assert.deepEqual(sorted, ids("i", n + 1));
  }
  await changes;
});

for (const forceQueryPlan of [false, true]) {
  for (const order of ["", " ORDER BY c.n"]) {
    const name = `a query${order} pages across a change before every page (plan: ${forceQueryPlan})`;
    test(name, patient, async () => {
      const container = await newContainer("/port");
      await load(container, 0, 60, port);
      await change(container);
      const options = { maxItemCount: 7, forceQueryPlan };
      const pages = container.items.query(`SELECT VALUE c.id FROM c${order}`, options);
      const seen = [];
      while (pages.hasMoreResults()) {
        seen.push(...((await pages.fetchNext()).resources ?? []));
        await change(container);
      }
      assertSameIds(seen, ids("i", 60));
    });
  }
}

test("a new client resumes a token from before a split", patient, async () => {
  const container = await newContainer("/port");
  await load(container, 0, 30, port);
  const sql = "SELECT VALUE c.id FROM c";
  const first = await container.items.query(sql, { maxItemCount: 10 }).fetchNext();
  await change(container);

  const fresh = newClient().database(database.id).container(container.id);
  const rest = await query(fresh, sql, { continuationToken: first.continuationToken });
  assertSameIds([...first.resources, ...rest], ids("i", 30));
});

test("a prefix query finds each item once when splits fall inside it", patient, async () => {
  const container = await newContainer("/fleet,/boat");
  await load(container, 0, 200, (n) => ({ id: `n${n}`, fleet: "north", boat: `b${n}` }));
  await load(container, 0, 50, (n) => ({ id: `s${n}`, fleet: "south", boat: `b${n}` }));
  const options = { partitionKey: ["north"], maxItemCount: 20 };
  for (let splits = 0; splits < 4; splits++) {
    const fresh = newClient().database(database.id).container(container.id);
    for (const each of [container, fresh]) {
      assertSameIds(await query(each, "SELECT VALUE c.id FROM c", options), ids("n", 200));
    }
    await change(container);
  }
});

test("a 429 reaches an application that does not retry, with its wait", patient, async () => {
  const { id } = await newContainer("/port", { throughput: 400 });
  const retryOptions = { maxRetryAttemptCount: 0 };
  const container = newClient({ connectionPolicy: { retryOptions } })
    .database(database.id)
    .container(id);
  await container.items.create({ ...port(0), text: "x".repeat(1_900_000) });
  const error = await refused(429, container.items.create(port(1)));
  assert.equal(error.substatus, 3200);
  assert.ok(error.retryAfterInMs > 0);
});
