import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { confirm, press, see, visit } from "./browser.js";

/** The share of each band of the heat map that is drawn in a warm colour. */
function warmShares(page, bands) {
  return page.locator(".heat canvas").evaluate((canvas, count) => {
    const [top, height] = [22, canvas.height - 48];
    return Array.from({ length: count }, (_, band) => {
      const y = Math.round(top + ((band + 0.1) / count) * height);
      const { data } = canvas.getContext("2d").getImageData(50, y, canvas.width - 58, 1);
      const warm = data.filter((red, at) => at % 4 === 0 && red > data[at + 2] + 60);
      return (4 * warm.length) / data.length;
    });
  }, bands);
}

async function peaks(page) {
  const figures = await page.locator(".partition summary > :nth-child(2)").allTextContents();
  return figures.map((text) => Number(text.split("/")[0].replaceAll(",", "")));
}

test("finds the hot tenant, takes the advice, copies, and sees the heat even out", () =>
  visit("/", async (page) => {
    await see(page, "This server is empty");
    await press(page, "Play a demo");

    await see(page, '"Contoso" is overloading physical partition 3.');
    await page.locator(".partition .badge").waitFor();
    let warm = await warmShares(page, 6);
    while (warm[3] === 0) {
      warm = await warmShares(page, 6);
    }
    assert.deepEqual(warm.map(Boolean), [false, false, false, true, false, false]);
    await page.locator(".heat canvas").click({ position: { x: 300, y: 140 } });
    assert.match(await page.locator(".keys tbody tr").first().textContent(), /"Contoso"/);

    await page.getByRole("link", { name: "Find a better key" }).click();
    await see(page, "The best key is /id.");
    await press(page, "Copy to /id");
    await confirm(page, "Start the copy");
    await see(page, "1,200 of 1,200 items");
    await press(page, "move the demo’s traffic");

    await page.getByRole("heading", { name: "orders-by-id" }).waitFor();
    await see(page, "Nothing is wrong: the busiest partition");
    const after = await peaks(page);
    assert.equal(after.length, 6);
    assert.ok(Math.min(...after) > 0, `every partition has a part of the load: ${after}`);
    assert.equal(await page.locator(".partition .badge").count(), 0);
    await press(page, "Stop the demo");
  }));

test("shows a JavaScript snippet that works as it stands", () =>
  visit("/", async (page) => {
    const snippet = await page.locator("[data-snippet] pre").textContent();

    execFileSync(process.execPath, ["--input-type=module"], { input: snippet });

    await page.goto(`${page.url()}#/containers/shop/orders/data`);
    await see(page, '"Contoso"');
  }));
