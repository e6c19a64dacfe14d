import assert from "node:assert/strict";
import { test } from "node:test";
import { confirm, press, see, viewOf, visit } from "./browser.js";

const MARKUP = `<img src=x onerror="alert('id')"><b>%&"bold`;

/** The harness creates a database, so it is loaded only once the empty server has been seen. */
const sdk = () => import("../harness.js");

async function importItems(page, text) {
  await press(page, "Import…");
  await page
    .getByLabel("File")
    .setInputFiles({ name: "items.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
}

async function run(page, query) {
  await page.getByLabel("Query").fill(query);
  await page.keyboard.press("Control+Enter");
}

test("imports items, pages through a query, and shows where it went and where it is wrong", async () => {
  const container = await (await sdk()).newContainer("/shop", { throughput: 30_000 });
  const items = Array.from({ length: 120 }, (_, n) =>
    JSON.stringify({ id: n, shop: `s${n % 12}`, n }),
  );
  await visit(viewOf(container, "data"), async (page) => {
    await see(page, "This container is empty");
    await importItems(page, `${items[0]}\n{broken\n`);
    await see(page, "Line 2 cannot be read as JSON");
    await page.keyboard.press("Escape");
    await importItems(page, `\uFEFF${items.join("\r\n")}`);
    await see(page, "Imported 120 items.");

    await run(page, "SELECT VALUE c.n FROM c ORDER BY c.n DESC");
    await page.getByRole("button", { name: "119", exact: true }).waitFor();
    await press(page, "Next");
    await see(page, "Results 51–100");
    assert.equal(await page.locator(".results tbody tr").first().textContent(), "69");
    assert.equal(await page.locator(".visits .visited").count(), 3);

    await run(page, "SELECT * FROM c WHERE c.shop = 's1'");
    await see(page, "Visited 1 of 3 physical partitions");
    await page.reload();
    await see(page, "Results 1–10");
    await see(page, /^\d+\.\d\d RU$/);

    await run(page, "SELECT *\nFROM c WHERE nobody.n = 1");
    await see(page, "Line 2, column 14");
    assert.equal(await page.locator("mark").textContent(), "nobody");
  });
});

test("edits an item whole, keeps its long numbers, and loses nobody else's change", async () => {
  const { newContainer, query } = await sdk();
  const container = await newContainer("/shop");
  await visit(viewOf(container, "data"), async (page) => {
    await importItems(page, '[{"id":"a","shop":"Ærø","ticks":638412345678901237,"price":5}]');
    await see(page, "Imported 1 item.");
    await run(page, "SELECT c.id, c.shop, c._rid FROM c");
    await page.getByRole("cell", { name: '{"shop":"Ærø"}' }).click();
    const editor = page.getByLabel("Item");
    await editor.fill((await editor.inputValue()).replace('"price": 5', '"price": 6'));
    await press(page, "Save");
    await see(page, "Saved.");

    assert.deepEqual(await query(container, "SELECT VALUE c.price FROM c"), [6]);
    await press(page, /^a$/);
    await see(page, "Written");
    assert.match(await editor.inputValue(), /"ticks": 638412345678901237,/);

    await container.item("a", "Ærø").patch([{ op: "set", path: "/price", value: 7 }]);
    await press(page, "Save");
    await see(page.getByRole("alert"), "changed");
    assert.deepEqual(await query(container, "SELECT VALUE c.price FROM c"), [7]);
  });
});

test("shows an id, a key and a name full of markup as text, and asks before deleting", async () => {
  const { client } = await sdk();
  await visit("/_explorer/index.html", async (page) => {
    await press(page, "New container…");
    await page.getByRole("dialog").getByLabel("Database").fill("<i>db");
    await page.getByRole("dialog").getByLabel("Container").fill(MARKUP);
    await page.getByLabel("Partition key").fill("/id");
    await confirm(page, "Create");
    await see(page, "This container is empty");

    await press(page, "New item");
    await page
      .getByLabel("Item")
      .fill(JSON.stringify({ id: MARKUP, note: "</textarea><script>alert(1)</script>" }));
    await press(page, "Save");
    await page.getByRole("button", { name: MARKUP, exact: true }).waitFor();
    await press(page, "Delete item");
    await see(page.getByRole("dialog"), MARKUP);
    assert.equal(await page.locator("b, i, body script, img[src=x]").count(), 0);
    await confirm(page, "Cancel");

    await page.getByRole("link", { name: "Partitions" }).click();
    await page.locator(".partition summary").press("Enter");
    await see(page.locator(".keys"), JSON.stringify(MARKUP));
    assert.equal(await page.locator("b, i, body script, img[src=x]").count(), 0);

    await press(page, "Delete the database <i>db");
    await confirm(page, "Delete");
    const { resources } = await client.databases.readAll().fetchAll();
    assert.ok(!resources.some(({ id }) => id === "<i>db"));
  });
});
