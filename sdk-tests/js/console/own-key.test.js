// Needs a server with the key below, and the report that ConsoleTest writes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, see, visit } from "./browser.js";

const KEY = btoa("a key of the user's own");

test("asks for the user's own key, and never shows or sends it", () =>
  visit("/", async (page) => {
    const sent = [];
    page.on("request", (request) =>
      sent.push(JSON.stringify([request.url(), request.headers(), request.postData()])),
    );

    await page.getByLabel("Account key").fill(btoa("another key"));
    await page.keyboard.press("Enter");
    await see(page, "The server does not accept that key.");
    await page.getByLabel("Account key").fill(KEY);
    await page.keyboard.press("Enter");
    await see(page, "This server is empty");

    await see(page, "AccountKey=<your account key>;");
    assert.ok(!`${sent}${await page.content()}`.includes(KEY));
    await press(page, "Forget key");
    await page.getByLabel("Account key").waitFor();
  }));

test("a saved diagnosis draws its heat map with no server, in either theme", () =>
  visit(new URL("../../target/diagnosis.html", import.meta.url), async (page) => {
    await see(page, 'The cause is the key ["<b>Contoso</script>"]');
    await page.locator(".heat canvas").waitFor();
    assert.equal(await page.locator("b").count(), 0);

    await press(page, "Light / dark");
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  }));
