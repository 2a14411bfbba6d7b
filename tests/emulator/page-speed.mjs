// The page against `life run` on one thread. Arguments: life.html, and the `life` command.

import { execFileSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { launch, sleep } from "./browser.mjs";

const [file, command] = process.argv.slice(2);
const { browser, folder, open } = await launch(file);
const seconds = async (work) => {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
};

console.log(`The file has ${statSync(file).size} bytes.\n\n| Run | Page, s | Native, s | Against native |\n|---|---|---|---|`);
const page = await open("n=0");
for (const [hash, args, generations] of [
  ["seed=1&size=1024", "--seed 1 --size 1024", 131_072],
  ["seed=1&size=1024&edges=open", "--seed 1 --size 1024 --edges open", 32_768],
]) {
  const best = [Infinity, Infinity];
  for (let round = 0; round < 3; round++) {
    await page.evaluate(() => (location.hash = "n=0"));
    await page.says("Generation 0,");
    const inPage = await seconds(async () => {
      await page.evaluate((hash) => (location.hash = hash), `${hash}&n=${generations}`);
      await page.says(`Generation ${generations.toLocaleString("en")},`);
    });
    const native = await seconds(() => execFileSync(command, `run ${args} --threads 1 --format json -n ${generations}`.split(" ")));
    [inPage, native].forEach((time, i) => (best[i] = Math.min(best[i], time)));
  }
  console.log(`| \`${hash}\` | ${best[0].toFixed(2)} | ${best[1].toFixed(2)} | ${(best[1] / best[0]).toFixed(2)}x |`);
}

const large = await open("seed=1&delay=16", { width: 1440, height: 900, deviceScaleFactor: 2 });
await large.evaluate(() => {
  const request = requestAnimationFrame;
  window.times = [];
  window.requestAnimationFrame = (frame) => request(() => {
    const start = performance.now();
    frame();
    times.push(performance.now() - start);
  });
});
await sleep(4000);
const times = (await large.evaluate(() => times)).sort((a, b) => a - b);
console.log(`\nA median frame of a running 50x50 board at 2880x1800 takes ${times[times.length >> 1].toFixed(0)} ms.`);
await browser.close();
rmSync(folder, { recursive: true });
