/* global __, getContext */
import assert from "node:assert/strict";
import { test } from "node:test";
import { TriggerOperation, TriggerType } from "@azure/cosmos";
import { newContainer, query, refused } from "../harness.js";

test("a stored procedure stores all of its items or none", async () => {
  const container = await newContainer("/fleet,/boat", { throughput: 30000 });
  const { sproc } = await container.scripts.storedProcedures.create({
    id: "load",
    body: async function (items) {
      const create = (item) =>
        new Promise((resolve, reject) => {
          __.createDocument(__.getSelfLink(), item, (error, made) =>
            error ? reject(error) : resolve(made),
          );
        });
      const ids = [];
      for (const item of items) {
        const made = await create(item);
        ids.push(made.id);
      }
      console.log("Loaded", ids.length);
      getContext().getResponse().setBody(ids);
    },
  });
  const key = ["north", "b1"];
  const items = (...ids) => ids.map((id) => ({ id, fleet: "north", boat: "b1" }));

  const done = await sproc.execute(key, [items("a", "b")], { enableScriptLogging: true });
  const clash = await refused(400, sproc.execute(key, [items("c", "a")]));

  assert.deepEqual(done.resource, ["a", "b"]);
  assert.equal(decodeURIComponent(done.headers["x-ms-documentdb-script-log-results"]), "Loaded 2");
  assert.equal(clash.substatus, 409);
  assert.deepEqual(await query(container, "SELECT VALUE c.id FROM c"), ["a", "b"]);
});

test("triggers change the request and the response", async () => {
  const container = await newContainer("/port", { throughput: 30000 });
  await container.scripts.triggers.create({
    id: "shout",
    triggerType: TriggerType.Pre,
    triggerOperation: TriggerOperation.All,
    body: function () {
      const item = getContext().getRequest().getBody();
      item.name = item.name.toUpperCase();
      getContext().getRequest().setBody(item);
    },
  });
  await container.scripts.triggers.create({
    id: "count",
    triggerType: TriggerType.Post,
    triggerOperation: TriggerOperation.Create,
    body: function () {
      __.pluck("id", (_error, ids) => {
        __.response.setBody({ ...__.response.getBody(), neighbours: ids.length });
      });
    },
  });
  const options = { preTriggerInclude: "shout", postTriggerInclude: ["count"] };

  const { resource, item } = await container.items.upsert(
    { id: "a", port: "genoa", name: "ada" },
    options,
  );

  assert.deepEqual([resource.name, resource.neighbours], ["ADA", 1]);
  assert.equal((await item.read()).resource.neighbours, undefined);
});

test("a query calls the current version of a function", async () => {
  const container = await newContainer("/port", { throughput: 30000 });
  for (let n = 1; n <= 6; n++) {
    await container.items.create({ id: `i${n}`, port: `p${n}`, n });
  }
  const functions = container.scripts.userDefinedFunctions;
  const { udf } = await functions.create({ id: "keep", body: "function (n) { return n > 4; }" });
  const sql = "SELECT VALUE c.n FROM c WHERE udf.keep(c.n) ORDER BY c.n";

  assert.deepEqual(await query(container, sql), [5, 6]);
  await udf.replace({ id: "keep", body: "function (n) { return n < 2; }" });
  assert.deepEqual(await query(container, sql, { forceQueryPlan: true }), [1]);
  assert.equal((await functions.readAll().fetchAll()).resources.length, 1);
  await udf.delete();
  await refused(400, query(container, sql));
});
