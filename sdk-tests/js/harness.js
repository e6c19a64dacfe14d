// What every JavaScript test shares. The server is the one at ORRERY_ENDPOINT.
import assert from "node:assert/strict";
import { createHmac, randomUUID } from "node:crypto";
import { CosmosClient } from "@azure/cosmos";

export const endpoint = process.env.ORRERY_ENDPOINT ?? "http://127.0.0.1:8081";
export const key =
  "C2y6yDjf5/R+ob0N8A7Cgv30VRDJIWEHLM+4QDU5DE2nQ9nDuVTqobD4b8mGGyPMbIZnqyMsEcaGQy67XIw/Jw==";

/** A client with caches of its own. */
export function newClient(options = {}) {
  return new CosmosClient({ endpoint, key, ...options });
}

export const client = newClient();

export function uniqueName(prefix) {
  return `${prefix}-${randomUUID().slice(0, 8)}`;
}

export const { database } = await client.databases.create({ id: uniqueName("js") });

/** A new container with a key such as "/a,/b", and more of its definition, such as a throughput. */
export async function newContainer(keyPaths, definition = {}) {
  const paths = keyPaths.split(",");
  const partitionKey = { paths, kind: paths.length > 1 ? "MultiHash" : "Hash", version: 2 };
  const created = await database.containers.create({
    id: uniqueName("c"),
    partitionKey,
    ...definition,
  });
  return created.container;
}

/** All the results of a query. */
export async function query(container, sql, options) {
  const { resources } = await container.items.query(sql, options).fetchAll();
  return resources;
}

/** Asserts that a call fails with a status, and returns the error. */
export async function refused(status, call) {
  const error = await call.then(
    () => assert.fail(`expected status ${status}`),
    (thrown) => thrown,
  );
  assert.equal(error.code, status, error.message);
  return error;
}

/** A signed request that no SDK makes, such as one under /_orrery/. */
export async function send(verb, path, body, headers = {}) {
  const segments = path
    .replace(/^\/_orrery/, "")
    .split("/")
    .filter(Boolean);
  const isFeed = segments.length % 2 === 1;
  const type = segments.at(isFeed ? -1 : -2) ?? "";
  const link = (isFeed ? segments.slice(0, -1) : segments).join("/");
  const date = new Date().toUTCString();
  const signature = createHmac("sha256", Buffer.from(key, "base64"))
    .update(`${verb.toLowerCase()}\n${type.toLowerCase()}\n${link}\n${date.toLowerCase()}\n\n`)
    .digest("base64");
  const response = await fetch(new URL(path, endpoint), {
    method: verb,
    body: body === undefined ? undefined : JSON.stringify(body),
    headers: {
      authorization: encodeURIComponent(`type=master&ver=1.0&sig=${signature}`),
      "x-ms-date": date,
      ...headers,
    },
  });
  const text = await response.text();
  return { status: response.status, headers: response.headers, body: text && JSON.parse(text) };
}
