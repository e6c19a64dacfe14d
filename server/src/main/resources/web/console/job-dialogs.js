/** Starting copies and secondary indexes. */

import { h } from '../ui/dom.js';
import { codeBlock } from '../ui/parts.js';
import { announceChange, createContainer, nameText, parseName } from './api/catalog.js';
import { call } from './api/http.js';
import {
  ask,
  checkbox,
  field,
  keyField,
  numberInput,
  optionalNumber,
  select,
  textInput,
} from './forms.js';

/** @import { Name } from './api/types.js' */

/** @param {Name[]} sources */
function sourceField(sources) {
  return select(sources.map(nameText).map((text) => [text, text]));
}

/**
 * @param {Name[]} sources the containers to choose from
 * @param {import('../advice/types.js').Candidate} [advised] the key to copy to
 */
export function newCopy(sources, advised) {
  const { paths, command = '' } = advised ?? {};
  // The advisor's command holds the throughput that it ranked the key at, and any later steps.
  const advisedRu = / --throughput (\d+)/.exec(command)?.[1];
  const hasLaterSteps = /\borrery throughput /.test(command);
  const source = sourceField(sources);
  const suffix = paths ? `by-${paths.map((path) => path.replace(/\W/g, '')).join('-')}` : 'copy';
  const destination = textInput({
    value: `${source.value}-${suffix}`,
    pattern: '[^\\/]+/[^\\/]+',
    autofocus: true,
  });
  source.addEventListener('change', () =>
    destination.setAttribute('value', `${source.value}-${suffix}`),
  );
  const key = keyField(paths);
  const throughput = numberInput({
    required: false,
    min: 400,
    step: 100,
    value: advisedRu,
    placeholder: "The source's",
  });
  const online = checkbox('Keep following the source until I complete the copy', true);
  const unthrottled = checkbox('Spend neither side’s request units', true);

  async function action() {
    const body = {
      source: source.value,
      destination: destination.value,
      partitionKey: key.paths(),
      throughput: optionalNumber(throughput),
      online: online.input.checked,
      unthrottled: unthrottled.input.checked,
    };
    await call('POST', ['_orrery', 'jobs'], { body });
    announceChange();
    location.hash = '#/jobs';
  }

  ask(
    { title: 'Copy to a new key', verb: 'Start the copy', action },
    field('Source', source),
    field('Destination', destination, 'As database/container. It is created for you.'),
    key.element,
    field('Throughput, RU/s', throughput),
    h('div', {}, online.element, unthrottled.element),
    hasLaterSteps && [
      h('p', {}, 'The advice is to change the throughput once the copy is complete:'),
      codeBlock(command),
    ],
  );
}

/** @param {Name[]} sources the containers to choose from */
export function newIndex(sources) {
  const source = sourceField(sources);
  const id = textInput();
  const key = keyField();
  const definition = textInput({ value: 'SELECT * FROM c', class: 'mono' });

  function action() {
    const { database, container } = parseName(source.value);
    const materializedViewDefinition = {
      sourceCollectionId: container,
      definition: definition.value,
    };
    return createContainer(
      { database, container: id.value },
      key.paths(),
      {},
      { materializedViewDefinition },
    );
  }

  ask(
    { title: 'New secondary index', verb: 'Create', action },
    field('Source', source),
    field('Name', id, 'A read-only container beside the source, which you query by this name.'),
    key.element,
    field('Definition', definition, 'All properties, or a list of them.'),
  );
}
