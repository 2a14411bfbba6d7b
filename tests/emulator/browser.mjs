// Debian's Chromium or Firefox with the page in it, for the tests and the benchmark.

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A name for this machine that a browser does not trust, as it does `localhost`. */
export const PLAIN_HOST = "life.test";

const options = {
  chromium: (folder) => ({
    executablePath: "/usr/bin/chromium",
    // As root, Chromium starts only without its sandbox.
    args: ["--disable-gpu", `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, "--no-proxy-server"]
      .concat(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    pipe: true,
    downloadBehavior: { policy: "allow", downloadPath: folder },
  }),
  firefox: (folder) => ({
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    extraPrefsFirefox: {
      "browser.download.dir": folder,
      "browser.download.folderList": 2,
      "browser.download.alwaysOpenPanel": false,
      "layers.acceleration.disabled": true,
      "network.dns.localDomains": PLAIN_HOST,
      "network.proxy.type": 0,
    },
  }),
};

export async function launch(file, name = "chromium") {
  const folder = mkdtempSync(join(tmpdir(), "life-page-"));
  const browser = await puppeteer.launch(options[name](folder));

  /** A tab with `hash` open. Its `requests` are all that it has asked for, but itself. */
  async function open(hash, viewport = { width: 1120, height: 820 }, address = pathToFileURL(file).href) {
    const page = await browser.newPage();
    page.requests = [];
    page.on("request", (request) => /^(data:|blob:)/.test(request.url()) || request.url().startsWith(address) || page.requests.push(request.url()));
    page.status = () => page.$eval("#status", (status) => status.textContent);
    page.says = (words) =>
      page.waitForFunction((words) => document.getElementById("status").textContent.includes(words), { timeout: 60_000, polling: 20 }, words)
        .catch(async () => Promise.reject(new Error(`no "${words}" in "${await page.$eval("body", (body) => body.innerText)}"`)));
    await page.setViewport(viewport);
    await page.goto(hash ? `${address}#${hash}` : address);
    await page.says("Generation");
    return page;
  }
  return { browser, folder, open };
}
