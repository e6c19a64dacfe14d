/** The account key, and the signatures made with it. The key itself never leaves the browser. */

/** The public key of every Cosmos DB emulator. It protects nothing. */
export const WELL_KNOWN_KEY =
  'C2y6yDjf5/R+ob0N8A7Cgv30VRDJIWEHLM+4QDU5DE2nQ9nDuVTqobD4b8mGGyPMbIZnqyMsEcaGQy67XIw/Jw==';

const STORED_KEY = 'orrery.key';

export function hasOwnKey() {
  return sessionStorage.getItem(STORED_KEY) !== null;
}

/**
 * Keeps a key until the tab closes.
 *
 * @param {string} text the key, or a connection string that holds it
 */
export function rememberKey(text) {
  const key = (/AccountKey=([^;]*)/i.exec(text)?.[1] ?? text).trim();
  if (
    !/^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{4}|[A-Za-z0-9+/]{3}=?|[A-Za-z0-9+/]{2}(==)?)$/.test(key)
  ) {
    throw new Error('An account key is written in base64.');
  }
  sessionStorage.setItem(STORED_KEY, key);
}

export function forgetKey() {
  sessionStorage.removeItem(STORED_KEY);
}

/**
 * The headers that authorize a request.
 *
 * @param {string} method
 * @param {string[]} path its segments, in which types and ids alternate
 */
export async function sign(method, path) {
  const steps = path[0] === '_orrery' ? path.slice(1) : path;
  const isFeed = steps.length % 2 === 1;
  const type = steps.at(isFeed ? -1 : -2) ?? '';
  const resource = isFeed ? steps.slice(0, -1) : steps;
  const link = resource[0] === 'offers' ? resource[1].toLowerCase() : resource.join('/');
  const date = new Date().toUTCString();
  const text = `${method.toLowerCase()}\n${type}\n${link}\n${date.toLowerCase()}\n\n`;

  const secret = atob(sessionStorage.getItem(STORED_KEY) ?? WELL_KNOWN_KEY);
  const key = await crypto.subtle.importKey(
    'raw',
    Uint8Array.from(secret, (byte) => byte.charCodeAt(0)),
    { name: 'HMAC', hash: 'SHA-256' },
    false,
    ['sign'],
  );
  const signature = await crypto.subtle.sign('HMAC', key, new TextEncoder().encode(text));
  const base64 = btoa(String.fromCharCode(...new Uint8Array(signature)));
  return {
    authorization: encodeURIComponent(`type=master&ver=1.0&sig=${base64}`),
    'x-ms-date': date,
  };
}
