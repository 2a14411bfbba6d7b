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
  const inPage = async (n) => {
    await page.evaluate(() => (location.hash = "n=0"));
    await page.says("Generation 0,");
    return seconds(async () => {
      await page.evaluate((hash) => (location.hash = hash), `${hash}&n=${n}`);
      await page.says(`Generation ${n.toLocaleString("en")},`);
    });
  };
  const natively = (n) => seconds(() => execFileSync(command, `run ${args} --threads 1 --format json -n ${n}`.split(" ")));
  const timings = [() => inPage(generations), () => inPage(1), () => natively(generations), () => natively(1)];
  const best = timings.map(() => Infinity);
  for (let round = 0; round < 5; round++) {
    for (const [i, timing] of timings.entries()) best[i] = Math.min(best[i], await timing());
  }
  // A run of one generation measures starting up, which is taken off.
  const ours = best[0] - best[1];
  const native = best[2] - best[3];
  console.log(`| \`${hash}\` | ${ours.toFixed(2)} | ${native.toFixed(2)} | ${(native / ours).toFixed(2)}x |`);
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
console.log(`\nA median frame of a running 50x50 board at 2880x1800 takes ${times[times.length >> 1].toFixed(1)} ms.`);
await browser.close();
rmSync(folder, { recursive: true });
