/** The console's addresses, such as `#/containers/shop/orders/data?q=...`, which can be bookmarked. */

/** @import { Name } from './api/types.js' */
/** @typedef {{view: string, name?: Name, settings: URLSearchParams}} Address */

/** @returns {Address} */
export function currentAddress() {
  const [path, query] = location.hash.slice(1).split('?');
  const settings = new URLSearchParams(query);
  try {
    const [section = '', database, container, tab = 'partitions'] = path
      .split('/')
      .filter(Boolean)
      .map(decodeURIComponent);
    return section === 'containers' && container
      ? { view: tab, name: { database, container }, settings }
      : { view: section, settings };
  } catch {
    return { view: 'malformed', settings };
  }
}

/**
 * @param {Name} name
 * @param {string} [tab]
 */
export function linkTo({ database, container }, tab = 'partitions') {
  return `#/containers/${encodeURIComponent(database)}/${encodeURIComponent(container)}/${tab}`;
}

/**
 * Notes a view's setting in the address, without leaving the view.
 *
 * @param {string} setting
 * @param {string | number | undefined} value
 */
export function keepInAddress(setting, value) {
  const { settings } = currentAddress();
  if (value === undefined) {
    settings.delete(setting);
  } else {
    settings.set(setting, `${value}`);
  }
  const [path] = location.hash.split('?');
  history.replaceState(null, '', settings.size > 0 ? `${path}?${settings}` : path);
}
