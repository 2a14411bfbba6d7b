// All that needs the browser. The simulator is the WebAssembly module; see `src/lib.rs`.

const canvas = document.querySelector("canvas");
const [notice, status, keys, chooser] = ["notice", "status", "keys", "chooser"].map((id) => document.getElementById(id));
const STORAGE_KEY = "embedded-life drawing";
const MAX_FILE_BYTES = 32 << 20;
// A denser screen would cost much more to paint, and look no different.
const MAX_DENSITY = 2;

let life;
let began;

function stop(words) {
  life = undefined;
  notice.textContent = words;
  notice.hidden = false;
}

// Messages

const bytesAt = ([start, length]) => new Uint8ClampedArray(life.memory.buffer, start >>> 0, length);

function send(message, file = new Uint8Array()) {
  if (!life) return;
  const json = new TextEncoder().encode(JSON.stringify(message, (_, value) => value?.toWellFormed?.() ?? value));
  let answer;
  try {
    const length = json.length + file.length;
    const mailbox = bytesAt([life.mailbox(length), length]);
    mailbox.set(json);
    mailbox.set(file, json.length);
    const answerLength = life.deliver(json.length);
    answer = JSON.parse(new TextDecoder().decode(bytesAt([life.mailbox(answerLength), answerLength])));
  } catch (error) {
    return stop(`The simulator has stopped, most likely for lack of memory (${error.message}). Reload to start again.`);
  }
  if (message.kind !== "frame") frameAfter(0);
  for (const request of answer.requests) {
    fulfil(request).catch((error) => fail(error.message));
  }
  return answer.facts;
}

const fail = (text) => send({ kind: "fail", text });

async function fulfil(request) {
  // This must be copied before anything else runs.
  const download = request.bytes && new Blob([bytesAt(request.bytes)]);
  await null;
  switch (request.kind) {
    case "link":
      request.text = `${location.href.split("#")[0]}#${new URLSearchParams(request.fields)}`;
    // falls through
    case "copy":
      if (!navigator.clipboard) return prompt("Copy this:", request.text);
      await navigator.clipboard.writeText(request.text);
      return send({ kind: "copied", thenDelete: request.thenDelete });
    case "paste":
      return send({ kind: "paste", text: await navigator.clipboard.readText() });
    case "openClipboard":
      return send({ kind: "open" }, new TextEncoder().encode(await navigator.clipboard.readText()));
    case "choose":
      return chooser.click();
    case "save": {
      const name = request.asks ? prompt("Save as .rle, .cells or .mc", request.name) : request.name;
      return name && send({ kind: "save", text: name });
    }
    case "download": {
      const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(download), download: request.name });
      link.click();
      return setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    }
    case "fullScreen":
      return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    default:
      return fail(request.text);
  }
}

// Frames. A paused page asks for none, and the browser gives a hidden one none.

let timer;
let animation;

function frameAfter(milliseconds) {
  clearTimeout(timer);
  if (milliseconds > 16) timer = setTimeout(frameAfter, Math.min(milliseconds - 8, 1e9), 0);
  else animation ??= requestAnimationFrame(frame);
}

function frame() {
  cancelAnimationFrame(animation);
  animation = undefined;
  const density = Math.min(devicePixelRatio, MAX_DENSITY);
  const width = Math.max(1, Math.round(canvas.clientWidth * density));
  const height = Math.max(1, Math.round(canvas.clientHeight * density));
  const facts = send({ kind: "frame", width, height, density });
  if (!facts) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).putImageData(new ImageData(bytesAt(facts.pixels), width), 0, 0);
  document.title = facts.title;
  // Reading out every generation would drown everything else.
  status.ariaLive = facts.isRunning ? "off" : "polite";
  if (status.textContent !== facts.status) status.textContent = facts.status;
  if (facts.isTyping) keys.focus();
  else keys.blur();
  if (facts.wait !== null) frameAfter(facts.wait);
}

new ResizeObserver(() => frameAfter(0)).observe(canvas);

// The pointer and fingers

const modifiers = (event) => ({ shift: event.shiftKey, control: event.ctrlKey || event.metaKey });

for (const [name, phase] of Object.entries({ pointerdown: "down", pointermove: "move", pointerup: "up", pointercancel: "up", pointerleave: "leave" })) {
  canvas.addEventListener(name, (event) => {
    const place = { x: event.clientX, y: event.clientY, button: event.button, ...modifiers(event) };
    if (phase === "down") canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch" && phase !== "leave") send({ kind: "touch", phase, id: event.pointerId, ...place });
    if (!event.isPrimary) return;
    if (phase === "down") send({ kind: "pointer", phase: "move", ...place });
    send({ kind: "pointer", phase, ...place });
    // A keyboard, a chooser or the clipboard is allowed only while the click is being handled.
    if (phase === "down" || phase === "up") frame();
  });
}
// The first of these would take the focus from the keyboard's field.
for (const name of ["mousedown", "contextmenu"]) canvas.addEventListener(name, (event) => event.preventDefault());
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
  send({ kind: "wheel", x: event.deltaX * scale, y: event.deltaY * scale, ...modifiers(event) });
}, { passive: false });

// Keys and text

addEventListener("keydown", (event) => {
  // On a layout with no Latin letters, a key means what it would on a US keyboard.
  const key = /^[^\x00-\x7f]$/.test(event.key) ? event.code.replace("Key", "") : event.key;
  const isPaste = modifiers(event).control && key.toLowerCase() === "v";
  if (event.altKey || event.isComposing || isPaste) return;
  if (send({ kind: "key", key, repeat: event.repeat, ...modifiers(event) })) {
    event.preventDefault();
    frame();
  }
});

// The field always holds one space, so that a phone's keyboard has something to delete.
keys.value = " ";
for (const name of ["input", "compositionend"]) {
  keys.addEventListener(name, (event) => {
    if (event.isComposing) return;
    send(keys.value ? { kind: "text", text: keys.value.replace(/^ /, "") } : { kind: "key", key: "Backspace" });
    keys.value = " ";
  });
}

// Files

async function open(file) {
  if (file.size > MAX_FILE_BYTES) return fail(`cannot open ${file.name}: it is past a page's limit of 32 MiB`);
  try {
    send({ kind: "open", name: file.name }, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    fail(`cannot open ${file.name}: ${error.message}`);
  }
}

chooser.addEventListener("change", async () => {
  if (chooser.files.length) await open(chooser.files[0]);
  chooser.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
for (const name of ["drop", "paste"]) {
  addEventListener(name, (event) => {
    event.preventDefault();
    const data = event.dataTransfer ?? event.clipboardData;
    if (data.files.length) open(data.files[0]);
    else send({ kind: "paste", text: data.getData("text") });
  });
}

// Keeping a drawing, under the link that it was made from

let openLink;
const storageKey = () => `${STORAGE_KEY} ${openLink}`;

/** Returns whether leaving now would lose nothing. */
function keep() {
  const facts = send({ kind: "keep" });
  try {
    if (facts?.fields) localStorage.setItem(storageKey(), JSON.stringify(facts.fields));
    else if (facts && !facts.isUnsaved) localStorage.removeItem(storageKey());
    return !facts?.isUnsaved || Boolean(facts.fields);
  } catch {
    return !facts?.isUnsaved;
  }
}

function kept() {
  try {
    return JSON.parse(localStorage.getItem(storageKey()));
  } catch {
    return null;
  }
}

addEventListener("beforeunload", (event) => keep() || event.preventDefault());
// A phone may close a hidden page with no other warning.
document.addEventListener("visibilitychange", () => document.hidden && keep());
addEventListener("hashchange", () => (keep() || confirm("Leave your unsaved drawing?")) && start());

// Starting

function start() {
  openLink = location.hash.slice(1);
  began = performance.now();
  const drawing = kept();
  send({
    kind: "start",
    fields: drawing ?? [...new URLSearchParams(openLink)],
    isKept: Boolean(drawing),
    seed: crypto.getRandomValues(new Uint32Array(1))[0],
    isDark: matchMedia("(prefers-color-scheme: dark)").matches,
    isTouched: matchMedia("(pointer: coarse)").matches,
  });
}

try {
  const text = atob(document.getElementById("module").textContent);
  const packed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const imports = { page: { milliseconds: () => performance.now() - began } };
  life = (await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), imports)).instance.exports;
  notice.hidden = true;
  start();
} catch (error) {
  stop(`This browser cannot run the simulator, which needs WebAssembly with SIMD and DecompressionStream: ${error.message}`);
}
