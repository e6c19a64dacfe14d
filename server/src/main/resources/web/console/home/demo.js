/**
 * A demo that this tab plays with real requests: many tenants update their orders, and one of them
 * is too busy for its partition. The traffic goes on while the user looks for the cure.
 */

import { fill, h } from '../../ui/dom.js';
import { linkTo } from '../address.js';
import { createContainer, listDatabases, nameText } from '../api/catalog.js';
import { BULK_OPERATIONS, bulk } from '../api/items.js';
import { button } from '../forms.js';

/** @import { Job, Name } from '../api/types.js' */

const DATABASE = 'demo';
const BUSY_TENANT = 'Contoso';
const OTHER_TENANTS =
  'Acme Adatum Alpine Apex Basalt Bellows Cirrus Coho Dynamo Ember Fabrikam Fjord Lamna Litware Lucerne Margie Munson Nod Northwind Proseware Relecloud Tailspin Trey Wingtip'.split(
    ' ',
  );
const ORDERS = 1200;
const STATUSES = ['placed', 'packed', 'shipped', 'delivered'];

/** Each update counts as 25, and each byte as 60,000, so that a browser can fill partitions. */
const SCALED = {
  'x-ms-offer-throughput': 60_000,
  'x-orrery-partitions': 6,
  'x-orrery-load-scale': 25,
  'x-orrery-storage-scale': 60_000,
};
const TICK_MILLIS = 500;
const UPDATES_A_TICK = 48;

/** A prime, so that stepping by it visits every order before any again. */
const STRIDE = 467;

/** @param {number} number */
function order(number, status = STATUSES[0]) {
  const tenantId =
    number % 9 < 5
      ? BUSY_TENANT
      : OTHER_TENANTS[Math.floor(number / 9 + number * 5) % OTHER_TENANTS.length];
  return {
    id: `order-${number}`,
    tenantId,
    userId: `user-${(number * 7) % 151}`,
    status,
    total: 20 + ((number * 37) % 480),
  };
}

class Demo {
  /** @type {Name | undefined} where the traffic goes */
  target;
  banner = h('div', { class: 'slot' });
  #sent = 0;
  /** @type {Promise<unknown>} */
  #inFlight = Promise.resolve();

  /** Creates a container of its own, so that it never writes over anyone's items. */
  async start() {
    const taken =
      (await listDatabases()).find(({ id }) => id === DATABASE)?.containers.map(({ id }) => id) ??
      [];
    let container = 'orders';
    for (let serial = 2; taken.includes(container); serial++) {
      container = `orders${serial}`;
    }
    const name = { database: DATABASE, container };
    await createContainer(name, ['/tenantId'], SCALED);
    for (let first = 0; first < ORDERS; first += BULK_OPERATIONS) {
      const orders = Array.from({ length: BULK_OPERATIONS }, (_, index) => order(first + index));
      await bulk(
        name,
        orders.map((resourceBody) => ({ operationType: 'Create', resourceBody })),
      );
    }
    this.#play(name);
  }

  stop() {
    this.target = undefined;
    fill(this.banner);
  }

  /** @param {Job} job */
  canMoveWith({ kind, state, source }) {
    return (
      kind === 'ONLINE_COPY' &&
      state === 'FOLLOWING' &&
      this.target !== undefined &&
      source === nameText(this.target)
    );
  }

  /**
   * Switches over as an application would: it stops writing, completes the copy, and goes on.
   *
   * @param {Name} destination
   * @param {() => Promise<unknown>} completeCopy
   */
  async moveTo(destination, completeCopy) {
    this.stop();
    await this.#inFlight;
    await completeCopy();
    this.#play(destination);
  }

  /** @param {Name} name */
  async #play(name) {
    this.target = name;
    const where = h('a', { href: linkTo(name) }, nameText(name));
    const text = h('span', {}, 'This tab is sending demo traffic to ', where, '.');
    fill(
      this.banner,
      h(
        'div',
        { class: 'demo row spread' },
        text,
        button('Stop the demo', () => this.stop(), 'small'),
      ),
    );
    location.hash = linkTo(name);

    while (this.target === name) {
      const tick = new Promise((resolve) =>
        setTimeout(resolve, TICK_MILLIS - (Date.now() % TICK_MILLIS) + 5),
      );
      this.#inFlight = bulk(name, this.#updates(), {}).catch(
        () => this.target === name && this.stop(),
      );
      await Promise.all([this.#inFlight, tick]);
    }
  }

  /** A 429 refuses the rest of a bulk request, so the busy tenant's updates go last. */
  #updates() {
    const updates = Array.from({ length: UPDATES_A_TICK }, () => {
      const status = STATUSES[(1 + Math.floor(this.#sent / ORDERS)) % STATUSES.length];
      const resourceBody = order((this.#sent++ * STRIDE) % ORDERS, status);
      return {
        operationType: 'Replace',
        id: resourceBody.id,
        resourceBody,
        minimalReturnPreference: true,
      };
    });
    const isBusy = (/** @type {{tenantId: string}} */ { tenantId }) =>
      Number(tenantId === BUSY_TENANT);
    return updates.sort((a, b) => isBusy(a.resourceBody) - isBusy(b.resourceBody));
  }
}

export const demo = new Demo();
