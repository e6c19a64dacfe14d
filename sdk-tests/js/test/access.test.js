// Users, permissions and their tokens, and the container policies that are only kept.
import assert from "node:assert/strict";
import { test } from "node:test";
import { database, newClient, newContainer, query, refused, send, uniqueName } from "../harness.js";

const ships = await newContainer("/port", { throughput: 30000 });
await ships.items.create({ id: "a", port: "genoa" });
await ships.items.create({ id: "b", port: "bari" });

async function newUser() {
  return (await database.users.create({ id: uniqueName("user") })).user;
}

async function shipsWith(permission) {
  const { resource } = await (await newUser()).permissions.create({ id: "p", ...permission });
  const client = newClient({ key: undefined, tokenProvider: async () => resource._token });
  return client.database(database.id).container(ships.id);
}

test("users and permissions are created, queried, renamed and deleted", async () => {
  const user = await newUser();
  await refused(409, database.users.create({ id: user.id }));
  assert.equal((await database.users.upsert({ id: user.id })).statusCode, 200);
  const definition = { id: "p", permissionMode: "read", resource: ships.url };
  const { permission } = await user.permissions.create(definition);
  await refused(409, user.permissions.create({ ...definition, id: "same-resource" }));
  await refused(400, user.permissions.create({ ...definition, id: "q", resource: database.url }));
  await refused(400, permission.read({ resourceTokenExpirySeconds: 90000 }));
  await permission.replace({ ...definition, id: "q", permissionMode: "all" });

  const renamed = (await user.replace({ id: `${user.id}-new` })).resource.id;
  await refused(404, user.read());
  const sql = `SELECT VALUE u.id FROM u WHERE u.id = "${renamed}"`;
  assert.deepEqual((await database.users.query(sql).fetchAll()).resources, [renamed]);
  const { resources } = await database.user(renamed).permissions.readAll().fetchAll();
  assert.deepEqual(
    resources.map((each) => [each.id, each.permissionMode]),
    [["q", "All"]],
  );
  await database.user(renamed).permission("q").delete();
  await refused(404, database.user(renamed).permission("q").read());
});

test("a token for one key reaches no other", async () => {
  const limited = await shipsWith({
    permissionMode: "All",
    resource: ships.url,
    resourcePartitionKey: ["genoa"],
  });
  const everything = "SELECT VALUE c.id FROM c";
  assert.deepEqual(await query(limited, everything, { partitionKey: "genoa" }), ["a"]);
  await limited.items.upsert({ id: "a", port: "genoa", seen: true });
  await refused(403, query(limited, everything));
  await refused(403, limited.item("b", "bari").read());
  await refused(403, limited.items.create({ id: "c", port: "bari" }));
});

test("naming its own key takes a token no further in a feed or a bulk request", async () => {
  const permission = { id: "p", permissionMode: "All", resource: ships.url };
  const { permissions } = await newUser();
  const { resource } = await permissions.create({ ...permission, resourcePartitionKey: ["genoa"] });
  const items = `/${ships.url.replace(/^\//, "")}/docs`;
  const headers = {
    authorization: encodeURIComponent(resource._token),
    "x-ms-documentdb-partitionkey": '["genoa"]',
  };
  for (const feed of [{}, { "a-im": "Incremental Feed" }]) {
    const { body } = await send("GET", items, undefined, { ...headers, ...feed });
    assert.deepEqual(
      body.Documents.map((item) => item.id),
      ["a"],
    );
  }
  const readBari = [{ operationType: "Read", id: "b", partitionKey: '["bari"]' }];
  const { body } = await send("POST", items, readBari, {
    ...headers,
    "x-ms-cosmos-is-batch-request": "true",
    "x-ms-cosmos-batch-atomic": "false",
  });
  assert.equal(body[0].statusCode, 400);
});

test("a token for one item, named by its self link, reaches no other", async () => {
  const { resource: item } = await ships.item("b", "bari").read();
  const limited = await shipsWith({ permissionMode: "All", resource: item._self });
  await limited.item("b", "bari").replace({ ...item, seen: true });
  await refused(403, limited.item("b", "bari").replace({ ...item, id: "renamed" }));
  await refused(403, limited.item("a", "genoa").read());
});

test("there are no conflicts, and the policy has its defaults", async () => {
  const container = await newContainer("/port", { conflictResolutionPolicy: { mode: "Custom" } });
  assert.deepEqual((await container.read()).resource.conflictResolutionPolicy, {
    mode: "Custom",
    conflictResolutionPath: "",
    conflictResolutionProcedure: "",
  });
  assert.deepEqual((await container.conflicts.readAll().fetchAll()).resources, []);
  await refused(404, container.conflict("a", "genoa").delete());
});

test("a container may have no key", async () => {
  await send("POST", `/dbs/${database.id}/colls`, { id: "plain" });
  const plain = database.container("plain");
  await plain.items.create({ id: "a", n: 1 });
  assert.equal((await plain.item("a").read()).resource.n, 1);
  await plain.item("a").delete();
  assert.deepEqual(await query(plain, "SELECT * FROM c"), []);
});
