// Debian's Chromium with the page in it, for the tests and the benchmark.

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function launch(file) {
  const folder = mkdtempSync(join(tmpdir(), "life-page-"));
  const browser = await puppeteer.launch({
    executablePath: "/usr/bin/chromium",
    // CI runs as root, where Chromium has no sandbox.
    args: ["--no-sandbox"],
    pipe: true,
    downloadBehavior: { policy: "allow", downloadPath: folder },
  });
  const address = pathToFileURL(file).href;

  /** A tab with `hash` open. Its `requests` are all that it has asked for, but itself. */
  async function open(hash, viewport = { width: 1120, height: 820 }, scheme = "light") {
    const page = await browser.newPage();
    page.requests = [];
    page.on("request", (request) => /^(data:|blob:)/.test(request.url()) || request.url().startsWith(address) || page.requests.push(request.url()));
    page.status = () => page.$eval("#status", (status) => status.textContent);
    page.says = (words) =>
      page.waitForFunction((words) => document.getElementById("status").textContent.includes(words), { timeout: 120_000, polling: 20 }, words)
        .catch(async () => Promise.reject(new Error(`no "${words}" in "${await page.$eval("body", (body) => body.innerText)}"`)));
    await page.setViewport(viewport);
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    await page.goto(`${address}#${hash}`);
    await page.says("Generation");
    return page;
  }
  return { browser, folder, open };
}
