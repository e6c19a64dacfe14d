/** Creating and deleting databases and containers. */

import { linkTo } from './address.js';
import { createContainer, createDatabase, nameText, pathOf, remove } from './api/catalog.js';
import {
  ask,
  confirmDeletion,
  field,
  keyField,
  numberInput,
  optionalNumber,
  textInput,
} from './forms.js';

/** @import { Name } from './api/types.js' */

function optionalThroughput() {
  return numberInput({ required: false, min: 400, step: 100, placeholder: 'Optional' });
}

export function newDatabase() {
  const id = textInput();
  const throughput = optionalThroughput();
  ask(
    {
      title: 'New database',
      verb: 'Create',
      action: () => createDatabase(id.value, optionalNumber(throughput)),
    },
    field('Name', id),
    field('Shared throughput, RU/s', throughput, 'For containers that have none of their own.'),
  );
}

/** @param {string} [inDatabase] */
export function newContainer(inDatabase) {
  const database = textInput({ value: inDatabase });
  const container = textInput({ autofocus: inDatabase !== undefined });
  const key = keyField();
  const throughput = optionalThroughput();

  async function action() {
    const name = { database: database.value, container: container.value };
    await createContainer(name, key.paths(), {
      'x-ms-offer-throughput': optionalNumber(throughput),
    });
    location.hash = linkTo(name, 'data');
  }

  ask(
    { title: 'New container', verb: 'Create', action },
    field('Database', database, 'It is created if need be.'),
    field('Container', container),
    key.element,
    field(
      'Throughput, RU/s',
      throughput,
      'One physical partition for each 10,000. Without one, nothing is throttled.',
    ),
  );
}

/** @param {string} id */
export function deleteDatabase(id) {
  confirmDeletion(
    `the database ${id}`,
    'Its containers and all their items go with it.',
    async () => {
      await remove(['dbs', id]);
      location.hash = '#/';
    },
  );
}

/** @param {Name} name */
export function deleteContainer(name) {
  confirmDeletion(`the container ${nameText(name)}`, 'All its items go with it.', async () => {
    await remove(pathOf(name));
    location.hash = '#/';
  });
}
