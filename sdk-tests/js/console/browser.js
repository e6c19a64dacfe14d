// What the console's tests share: Chromium, and pages that fail a test on any script error.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** Without TLS, since the browser does not trust the server's certificate. */
export const origin = (process.env.ORRERY_ENDPOINT ?? "http://127.0.0.1:8081")
  .replace("https:", "http:")
  .replace(/\/$/, "");

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
after(() => browser.close());

/** Opens an address, runs some steps, and asserts that the page kept to its policy throughout. */
export async function visit(address, steps) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`a script opened "${dialog.message()}"`));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) {
      faults.push(message.text());
    }
  });
  page.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(`${origin}/`)) {
      faults.push(`a request went to ${request.url()}`);
    }
  });
  try {
    await page.goto(new URL(address, origin).href);
    await steps(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(faults, []);
}

/** The address of one of a container's views. */
export function viewOf(container, view) {
  return `/_explorer/index.html#/containers/${container.database.id}/${container.id}/${view}`;
}

export function press(scope, name) {
  return scope.getByRole("button", { name }).first().click();
}

/** Presses a button of the open dialog, and waits for the dialog to close. */
export async function confirm(page, name) {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export function see(scope, text) {
  return scope.getByText(text).first().waitFor();
}
