/** Databases, containers and their throughput. */

import { call, readFeed } from './http.js';

/** @import { Item, Name } from './types.js' */
/** @typedef {{id: string, containers: Item[]}} Database */

/** Sends `change` when the console has created or deleted something. */
export const catalogEvents = new EventTarget();

export function announceChange() {
  catalogEvents.dispatchEvent(new Event('change'));
}

/** @param {Name} name */
export function pathOf({ database, container }) {
  return ['dbs', database, 'colls', container];
}

/**
 * @param {Name} name
 * @param {string} action
 */
export function orreryPath(name, action) {
  return ['_orrery', ...pathOf(name), action];
}

/** @param {Name} name */
export function nameText({ database, container }) {
  return `${database}/${container}`;
}

/**
 * @param {string} text as `database/container`
 * @returns {Name}
 */
export function parseName(text) {
  const [database, container] = text.split('/');
  return { database, container };
}

/** @returns {Promise<Database[]>} */
export async function listDatabases() {
  const databases = await readFeed(['dbs'], 'Databases');
  const withContainers = databases.map(async ({ id }) => {
    const containers = await readFeed(['dbs', id, 'colls'], 'DocumentCollections').catch((error) =>
      // It may have been deleted since it was listed.
      error.status === 404 ? [] : Promise.reject(error),
    );
    return { id, containers };
  });
  return Promise.all(withContainers);
}

/** @param {Database[]} databases */
export function containersIn(databases) {
  return databases.flatMap(({ id, containers }) =>
    containers.map((definition) => ({ database: id, container: definition.id })),
  );
}

/**
 * @param {string} id
 * @param {number} [throughput] shared by its containers
 */
export async function createDatabase(id, throughput) {
  await call('POST', ['dbs'], { body: { id }, headers: { 'x-ms-offer-throughput': throughput } });
  announceChange();
}

/**
 * Creates a container, and its database if need be.
 *
 * @param {Name} name
 * @param {string[]} paths of its partition key
 * @param {Record<string, string | number | undefined>} headers
 * @param {Item} [more] of its definition
 */
export async function createContainer({ database, container }, paths, headers, more = {}) {
  await createDatabase(database).catch((error) => error.status === 409 || Promise.reject(error));
  const partitionKey = { paths, kind: paths.length > 1 ? 'MultiHash' : 'Hash', version: 2 };
  const body = { id: container, partitionKey, ...more };
  await call('POST', ['dbs', database, 'colls'], { body, headers });
  announceChange();
}

/** @param {string[]} path of a database or a container */
export async function remove(path) {
  await call('DELETE', path);
  announceChange();
}

/**
 * Changes the throughput that pays for a container: its own, or its database's.
 *
 * @param {Name} name
 * @param {boolean} shared
 * @param {boolean} autoscale
 * @param {number} ru
 */
export async function setThroughput(name, shared, autoscale, ru) {
  const owner = await call('GET', shared ? ['dbs', name.database] : pathOf(name));
  const offers = await readFeed(['offers'], 'Offers');
  let offer = /** @type {Item} */ (offers.find((each) => each.offerResourceId === owner._rid));
  const path = ['offers', offer._rid];
  if (autoscale !== 'offerAutopilotSettings' in offer.content) {
    const migration = `x-ms-cosmos-migrate-offer-to-${autoscale ? 'autopilot' : 'manual-throughput'}`;
    offer = await call('PUT', path, { body: offer, headers: { [migration]: 'true' } });
  }
  const content = autoscale
    ? { offerAutopilotSettings: { maxThroughput: ru } }
    : { offerThroughput: ru };
  await call('PUT', path, { body: { ...offer, content } });
}
