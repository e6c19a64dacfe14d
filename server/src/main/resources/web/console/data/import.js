/** Imports a file of JSON items. Tables and very large files are for `orrery import`. */

import { fill, h } from '../../ui/dom.js';
import { count, plural } from '../../ui/format.js';
import { nameText } from '../api/catalog.js';
import { BULK_OPERATIONS, bulk } from '../api/items.js';
import { isObject, parseExactly } from '../api/json.js';
import { ask, checkbox, field } from '../forms.js';

/** @import { Item, Name } from '../api/types.js' */

const MAX_FILE_BYTES = 100 * 1024 ** 2;
const BULK_CHARS = 500_000;

/**
 * @param {Name} name
 * @param {(news: string) => void} onImported
 */
export function importItems(name, onImported) {
  const file = h('input', { type: 'file', required: true, accept: '.json,.jsonl,.ndjson' });
  const replace = checkbox('Replace items that exist already', false);
  const progress = h('p', { class: 'muted slot', role: 'status' });

  async function action() {
    const items = await readItems(/** @type {FileList} */ (file.files)[0]);
    const operationType = replace.input.checked ? 'Upsert' : 'Create';
    /** @type {string[]} */
    const failures = [];
    let sent = 0;
    for (const batch of batchesOf(items)) {
      if (!progress.isConnected) {
        break;
      }
      const operations = batch.map((resourceBody) => ({
        operationType,
        resourceBody,
        minimalReturnPreference: true,
      }));
      const outcomes = await bulk(name, operations).catch((error) =>
        error.status === 0
          ? Promise.reject(error)
          : batch.map(() => ({ statusCode: error.status, message: error.message })),
      );
      for (const { statusCode, message } of outcomes) {
        sent++;
        if (statusCode >= 400) {
          failures.push(`item ${count(sent)}: ${message}`);
        }
      }
      fill(progress, `Sent ${count(sent)} of ${plural(items.length, 'item')}.`);
    }
    const news = `Imported ${plural(sent - failures.length, 'item')}.`;
    onImported(news);
    if (failures.length > 0) {
      throw new Error(`${news} ${count(failures.length)} failed. The first was ${failures[0]}`);
    }
  }

  ask(
    { title: `Import into ${nameText(name)}`, verb: 'Import', action },
    field(
      'File',
      file,
      'A JSON array, or one item to a line, up to 100 MB. For CSV, use orrery import.',
    ),
    replace.element,
    progress,
  );
}

/**
 * Reads the whole file first, so that one with a fault imports nothing.
 *
 * @param {File} file
 * @returns {Promise<Item[]>}
 */
async function readItems(file) {
  if (file.size > MAX_FILE_BYTES || /\.([ct]sv|gz)$/i.test(file.name)) {
    throw new Error('Use orrery import for CSV, for gzip, and for files over 100 MB.');
  }
  const bytes = await file.arrayBuffer();
  let text;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes).trim();
  } catch {
    throw new Error('The file is not UTF-8 text. Save it as that, or use orrery import.');
  }
  const values = parseAll(text);
  const stray = values.findIndex((value) => !isObject(value));
  if (values.length === 0 || stray >= 0) {
    throw new Error(
      stray < 0 ? 'The file has no items.' : `Item ${stray + 1} is not a JSON object.`,
    );
  }
  return /** @type {Item[]} */ (values).map((item) => ({ ...item, id: idOf(item) }));
}

/** @param {Item} item */
function idOf({ id }) {
  const isNumber = typeof id === 'number' || typeof id?.rawJSON === 'string';
  return isNumber ? JSON.stringify(id) : (id ?? crypto.randomUUID());
}

/**
 * @param {string} text
 * @returns {unknown[]}
 */
function parseAll(text) {
  const lines = text.split(/\r\n?|\n/);
  if (lines.length > 1 && /^\{.*\}\s*$/.test(lines[0])) {
    return lines.flatMap((line, index) =>
      line.trim() === '' ? [] : [parse(line, `Line ${index + 1}`)],
    );
  }
  const whole = text === '' ? [] : parse(text, 'The file');
  const isPage =
    Array.isArray(whole?.Documents) &&
    Object.keys(whole).every((key) => key === 'Documents' || key.startsWith('_'));
  return isPage ? whole.Documents : [whole].flat();
}

/**
 * @param {string} text
 * @param {string} where
 */
function parse(text, where) {
  try {
    return parseExactly(text);
  } catch (error) {
    throw new Error(`${where} cannot be read as JSON. ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Item[]} items */
function* batchesOf(items) {
  let batch = [];
  let chars = 0;
  for (const item of items) {
    const size = JSON.stringify(item).length;
    if (batch.length === BULK_OPERATIONS || (batch.length > 0 && chars + size > BULK_CHARS)) {
      yield batch;
      batch = [];
      chars = 0;
    }
    batch.push(item);
    chars += size;
  }
  yield batch;
}
