// Uses the page as people do. Arguments: life.html, the `life` command that it must agree with,
// and the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { PLAIN_HOST, launch, sleep } from "./browser.mjs";

const [file, command, browserName] = process.argv.slice(2);
const { browser, folder, open } = await launch(file, browserName);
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
  // Firefox makes an empty file first.
  while (!existsSync(path) || !statSync(path).size) await sleep(20);
  return readFileSync(path);
}

async function withControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

async function withShift(page, key) {
  await page.keyboard.down("Shift");
  await page.keyboard.press(key);
  await page.keyboard.up("Shift");
}

async function choose(page, name) {
  // Firefox's driver cannot answer a chooser, so the key is only seen to ask for one.
  await page.$eval("#chooser", (chooser) => (chooser.click = () => (chooser.dataset.asked = true)));
  await withControl(page, "o");
  await (await page.waitForSelector("#chooser[data-asked]")).uploadFile(join(folder, name));
}

async function copyLink(page) {
  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await withShift(page, "L");
  return (await page.evaluate(() => window.copied))?.split("#")[1];
}

async function drawThree(page, y) {
  await page.bringToFront();
  await page.mouse.move(400, y);
  await page.mouse.down();
  await page.mouse.move(428, y);
  await page.mouse.up();
}

/** Presses Escape as soon as the status has these words, so that no task can end in between. */
function escapeAt(page, words) {
  return page.$eval("#status", (status, words) => {
    const watcher = new MutationObserver(() => {
      if (!status.textContent.includes(words)) return;
      watcher.disconnect();
      for (const type of ["keydown", "keyup"]) {
        document.activeElement.dispatchEvent(new KeyboardEvent(type, { key: "Escape", code: "Escape", bubbles: true }));
      }
    });
    watcher.observe(status, { childList: true, characterData: true, subtree: true });
  }, words);
}

const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync(file)));
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const plainAddress = `http://${PLAIN_HOST}:${server.address().port}/`;

const jobs = {
  async "the lab's board is that of `life run`"() {
    const page = await open("seed=1&size=50&n=50");
    await page.says(counts("--seed 1 -n 50"));
    assert.deepEqual(await download(page, "life.rle", () => page.keyboard.press("s")), life("run --seed 1 -n 50"));
    life("run --seed 1 -n 50 -o lab.png");
    assert.deepEqual(await download(page, "life.png", () => page.keyboard.press("i")), readFileSync(join(folder, "lab.png")));
    assert.match(await copyLink(page), /^seed=1&size=50x50.*&n=50/);
    await page.says("only on this computer");
    return page;
  },

  async "a drawing outlasts a reload, a save and a link"() {
    const page = await open("seed=1&density=0&n=0");
    await drawThree(page, 400);
    await page.says("population 3");
    await page.reload();
    await page.says("population 3. This is the drawing");
    page.on("dialog", (dialog) => dialog.accept("mine v1.2"));
    const saved = await download(page, "mine v1.2.rle", () => withControl(page, "s"));
    assert.match(`${saved}`, /\n3o!\n$/);
    await page.keyboard.press("c");
    await page.says("population 0");
    await choose(page, "mine v1.2.rle");
    await page.says("population 3. Opened");
    const other = await open(await copyLink(page));
    assert.deepEqual(await download(other, "life.rle", () => other.keyboard.press("s")), saved);
    assert.match(await other.title(), /^Life - /);
    await other.close();
    return page;
  },

  async "two tabs keep their own drawings, and a link gives its own cells again"() {
    const link = "seed=1&density=0&n=0";
    const first = await open(link);
    await drawThree(first, 400);
    await first.says("population 3");
    const second = await open("");
    await second.says("population 3. This is the drawing");
    await drawThree(first, 500);
    await first.keyboard.press("r");
    await drawThree(second, 200);
    await drawThree(second, 300);
    await second.says("population 9");
    for (const [page, population] of [[first, 6], [second, 9]]) {
      await page.bringToFront();
      await page.reload();
      await page.says(`population ${population}. This is the drawing`);
    }
    await first.close();
    await second.evaluate((link) => (location.hash = link), link);
    await second.says("population 0");
    return second;
  },

  async "full storage is told of at once"() {
    const page = await open("seed=1&density=0&n=0");
    await page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size; ) {
        try {
          localStorage.setItem(key++, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await drawThree(page, 400);
    await page.says("cannot keep your drawing");
    return page;
  },

  async "a plain http host copies, cuts and pastes, and the middle button does not"() {
    const page = await open("pattern=glider&n=0", undefined, plainAddress);
    assert.equal(await page.evaluate(() => navigator.clipboard), undefined);
    await withControl(page, "a");
    await withControl(page, "x");
    await page.says("population 0");
    await page.mouse.move(400, 400);
    await page.mouse.down({ button: "middle" });
    await page.mouse.move(420, 420);
    await page.mouse.up({ button: "middle" });
    await sleep(300);
    assert.doesNotMatch(await page.status(), /paste|place/);
    await withControl(page, "v");
    await page.says("Click to place it");
    await page.mouse.click(200, 200);
    await page.says("population 5");
    return page;
  },

  async "a save that would not open here becomes one that does"() {
    const page = await open("pattern=gosper-gun&n=1e8");
    await page.says(counts("gosper-gun -n 1e8"));
    await download(page, "life.mc", () => page.keyboard.press("s"));
    await page.keyboard.press("c");
    await choose(page, "life.mc");
    await page.says(counts("gosper-gun -n 1e8"));
    return page;
  },

  async "a link to a show goes to its frame"() {
    const page = await open("show&programme=gallery&display=hub75&seed=3&n=2,000&utm_source=mail).");
    await page.says(`${counts("--show --programme gallery --display hub75 --seed 3 -n 2000")}, on hub75. Ignored`);
    return page;
  },

  async "a wall and a drawing both outlast a reload, in two tabs"() {
    const page = await open("seed=1&density=0&n=0");
    await drawThree(page, 400);
    await page.says("population 3");
    const toml = 'display = "ws2812:32x8"\nseed = 3\nmilliamps = 900\nwiring = "serpentine-columns"\n';
    writeFileSync(join(folder, "mine.toml"), toml);
    await choose(page, "mine.toml");
    await page.says("on ws2812:32x8");
    const other = await open("");
    await other.says("on ws2812:32x8");
    await other.close();
    await page.bringToFront();
    await page.reload();
    await page.says("on ws2812:32x8");
    const file = await download(page, "life.uf2", () => withShift(page, "U"));
    life("firmware --config mine.toml -o command.uf2");
    assert.ok(file.equals(readFileSync(join(folder, "command.uf2"))));
    await page.keyboard.press("w");
    await page.says("Generation 0, population 3");
    return page;
  },

  async "its firmware is that of `life firmware`, and boots"() {
    const page = await open("pattern=glider");
    writeFileSync(join(folder, "wall.toml"), "display = 'max7219'\nseed = 3\ndelay = 20\n");
    await choose(page, "wall.toml");
    await page.says("The show is playing");
    const file = await download(page, "life.uf2", () => withShift(page, "U"));
    life("firmware --config wall.toml -o command.uf2");
    assert.deepEqual(file, readFileSync(join(folder, "command.uf2")));
    const panel = { kind: "max7219", pins: [18, 19, 17], block: 0, width: 32, height: 8 };
    const input = JSON.stringify({ uf2: join(folder, "life.uf2"), panel, millis: 80 });
    const { pictures } = JSON.parse(execFileSync(process.execPath, [fileURLToPath(new URL("wall.mjs", import.meta.url))], { input }));
    const frames = life("run --config life.uf2 --format rgb -n 2");
    assert.deepEqual(pictures.slice(0, 3).flat(), [...frames].filter((_, place) => place % 3 === 0).map(Math.sign));
    return page;
  },

  async "a first-time maker has firmware for two tiles and a name in eight actions"() {
    const page = await open("", { width: 1366, height: 768 });
    const click = (x, y) => () => page.mouse.click(x, y).then(() => sleep(300));
    const actions = {
      "LED wall": click(90, 19),
      "one more tile across": click(967, 451),
      "2 Show": click(1075, 55),
      "A name, for a gift": click(960, 140),
      "the name": () => page.keyboard.type("Zoë"),
      "4 Get it": click(1300, 55),
    };
    for (const action of Object.values(actions)) await action();
    await page.says("on ws2812:32x16");
    // This is the seventh.
    await download(page, "life.uf2", click(1000, 132));
    const toml = `${life("run --config life.uf2 --format toml")}`;
    assert.match(toml, /^display = "ws2812:32x16"\ntiles = "2x1"\n\n\[\[act\]\]\ntext = "Zoë"\n/);
    writeFileSync(join(folder, "life.toml.txt"), toml.replace("32x16", "32x8"));
    await choose(page, "life.toml.txt");
    await page.says("on ws2812:32x8");
    return page;
  },

  async "a phone's field stays above its keyboard"() {
    const phone = { width: 390, height: 844, hasTouch: true, isMobile: true };
    const page = await open("show&display=ws2812&n=0", phone);
    for (const [x, y] of [[145, 392], [100, 500]]) await page.touchscreen.tap(x, y).then(() => sleep(300));
    // A keyboard takes the lower half.
    await page.setViewport({ ...phone, height: 400 });
    await sleep(500);
    const field = await page.$eval("#field", (field) => ({ ...field.getBoundingClientRect().toJSON(), value: field.value }));
    assert.ok(field.value === "Name" && field.top >= 0 && field.height > 0 && field.bottom <= 400, JSON.stringify(field));
    await page.keyboard.type("Ada");
    await page.setViewport(phone);
    assert.match(await page.keyboard.press("Enter").then(() => sleep(300)).then(() => copyLink(page)), /act=text%3DAda/);
    return page;
  },

  async "a field takes text, and a large gzipped Macrocell file runs"() {
    const page = await open("pattern=acorn&n=0");
    await page.keyboard.press("g");
    await page.keyboard.type("5,26");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("0");
    assert.equal(await page.$eval("#field", (field) => field.value), "5,206");
    await page.mouse.click(400, 400);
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

  async "a long opening and a long save show their progress, and can be stopped"() {
    life("run --size 5000 --seed 1 --edges open -o large.rle");
    const page = await open("pattern=glider&n=0");
    await escapeAt(page, "Opening large.rle, ");
    await choose(page, "large.rle");
    await page.says("population 5. Stopped opening large.rle");
    await choose(page, "large.rle");
    await page.says(counts("large.rle"));
    await escapeAt(page, "MiB so far");
    await page.keyboard.press("s");
    await page.says("Stopped, and nothing was saved");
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

// Firefox's driver cannot put a second finger down.
if (browserName === "firefox") delete jobs["one finger draws, and two do not"];
// Nor does it tell the page that its pointer is a finger.
if (browserName === "firefox") delete jobs["a phone's field stays above its keyboard"];

try {
  assert.ok(statSync(file).size <= 4 << 20, "the page is larger than 4 MiB");
  for (const [name, job] of Object.entries(jobs)) {
    console.error(name);
    const page = await job();
    assert.deepEqual(page.requests, []);
    await page.evaluate(() => localStorage.clear());
    await page.close();
  }
} finally {
  server.close();
  await browser.close();
  rmSync(folder, { recursive: true });
}
