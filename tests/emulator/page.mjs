// Uses the page as people do. Arguments: life.html, and the `life` command that it must agree with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, sleep } from "./browser.mjs";

const [file, command] = process.argv.slice(2);
const { browser, folder, open } = await launch(file);
const life = (args) => execFileSync(command, args.split(" "), { cwd: folder, maxBuffer: 1 << 28 });
const counts = (args) => {
  const { generation, population } = JSON.parse(life(`run --format json ${args}`));
  return `Generation ${generation.toLocaleString("en")}, population ${population.toLocaleString("en")}`;
};

async function download(page, name, ask) {
  const path = join(folder, name);
  rmSync(path, { force: true });
  await ask();
  await page.says(`Saved ${name}`);
  while (!existsSync(path)) await sleep(20);
  return readFileSync(path);
}

async function withControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

async function choose(page, name) {
  const chooser = page.waitForFileChooser();
  // Chromium must hear that the chooser is awaited before it opens.
  await sleep(500);
  await withControl(page, "o");
  await (await chooser).accept([join(folder, name)]);
}

async function copyLink(page) {
  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await page.keyboard.down("Shift");
  await page.keyboard.press("L");
  await page.keyboard.up("Shift");
  return (await page.evaluate(() => window.copied))?.split("#")[1];
}

const jobs = {
  async "the lab's board is that of `life run`"() {
    const page = await open("seed=1&size=50&n=50");
    await page.says(counts("--seed 1 -n 50"));
    assert.deepEqual(await download(page, "life.rle", () => page.keyboard.press("s")), life("run --seed 1 -n 50"));
    life("run --seed 1 -n 50 -o lab.png");
    assert.deepEqual(await download(page, "life.png", () => page.keyboard.press("i")), readFileSync(join(folder, "lab.png")));
    assert.match(await copyLink(page), /^seed=1&size=50x50.*&n=50/);
    return page;
  },

  async "a drawing outlasts a reload, a save and a link"() {
    const page = await open("seed=1&density=0&n=0");
    await page.mouse.move(400, 400);
    await page.mouse.down();
    await page.mouse.move(428, 400);
    await page.mouse.up();
    await page.says("population 3");
    await page.reload();
    await page.says("population 3. This is the drawing");
    page.on("dialog", (dialog) => dialog.accept("mine"));
    const saved = await download(page, "mine.rle", () => withControl(page, "s"));
    assert.match(`${saved}`, /\n3o!\n$/);
    await page.keyboard.press("c");
    await page.says("population 0");
    await choose(page, "mine.rle");
    await page.says("population 3. Opened");
    const other = await open(await copyLink(page));
    assert.deepEqual(await download(other, "life.rle", () => other.keyboard.press("s")), saved);
    await other.close();
    return page;
  },

  async "a field takes text, and a large gzipped Macrocell file runs"() {
    const page = await open("pattern=acorn&n=0");
    await page.keyboard.press("g");
    await page.keyboard.type("5206\n", { delay: 100 });
    await page.says("Generation 5,206, population 633");
    writeFileSync(join(folder, "soup.mc.gz"), gzipSync(life("run --size 1500 --seed 1 --edges open --format mc")));
    await choose(page, "soup.mc.gz");
    await page.says(counts("soup.mc.gz"));
    await page.keyboard.press("n");
    await page.says(counts("soup.mc.gz -n 1"));
    await copyLink(page);
    await page.says("too large for a link");
    return page;
  },

  async "a bad link, a bad file and too little memory leave a working page"() {
    const page = await open("rule=%3Cb%3Enonsense");
    await page.says("cannot open the link: the link's `rule`");
    await page.keyboard.press("Escape");
    writeFileSync(join(folder, "bad.rle"), "x = 3, y = 1\n3?");
    await choose(page, "bad.rle");
    await page.says("cannot open bad.rle: line 2, column 2");
    await page.evaluate(() => (location.hash = "seed=1&size=1500&edges=open&memory=1&n=1000"));
    await page.says("memory limit of 1 MiB; raise it in the Board tab");
    return page;
  },

  async "one finger draws, and two do not"() {
    const page = await open("seed=2&density=0&n=0", { width: 390, height: 844, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
    await page.touchscreen.tap(200, 350);
    await page.says("population 1.");
    const before = await page.screenshot();
    const first = await page.touchscreen.touchStart(150, 300);
    const second = await page.touchscreen.touchStart(250, 400);
    await first.move(100, 250);
    await second.move(300, 450);
    await first.end();
    await second.end();
    await sleep(200);
    assert.match(await page.status(), /population 1\./);
    assert.notDeepEqual(await page.screenshot(), before);
    return page;
  },

  async "a paused page draws no frames"() {
    const page = await open("pattern=glider&n=4");
    await sleep(1000);
    await page.evaluate(() => (CanvasRenderingContext2D.prototype.putImageData = () => (window.hasDrawn = true)));
    await sleep(500);
    assert.equal(await page.evaluate(() => window.hasDrawn), undefined);
    return page;
  },
};

try {
  assert.ok(statSync(file).size <= 4 << 20, "the page is larger than 4 MiB");
  for (const [name, job] of Object.entries(jobs)) {
    console.error(name);
    const page = await job();
    assert.deepEqual(page.requests, []);
    await page.close();
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
