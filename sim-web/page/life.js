// All that needs the browser. The simulator is the WebAssembly module; see `src/lib.rs`.

const canvas = document.querySelector("canvas");
const dialog = document.querySelector("dialog");
const [notice, status, field, chooser] = ["notice", "status", "field", "chooser"].map((id) => document.getElementById(id));
const darkMode = matchMedia("(prefers-color-scheme: dark)");
const fingers = matchMedia("(pointer: coarse)");
const MAX_FILE_BYTES = 32 << 20;
// A denser screen would cost much more to paint, and look no different.
const MAX_DENSITY = 2;

let life;
let began;

function stop(words, error) {
  console.error(error);
  life = undefined;
  notice.textContent = words;
  notice.hidden = false;
}

// Messages

const bytesAt = ([start, length]) => new Uint8ClampedArray(life.memory.buffer, start >>> 0, length);
const encode = (value) => new TextEncoder().encode(JSON.stringify(value, (_, part) => part?.toWellFormed?.() ?? part));
const decode = (place) => JSON.parse(new TextDecoder().decode(bytesAt(place)));

function send(message, file = new Uint8Array()) {
  if (!life) return;
  const json = encode(message);
  let answer;
  try {
    const length = json.length + file.length;
    const mailbox = bytesAt([life.mailbox(length), length]);
    mailbox.set(json);
    mailbox.set(file, json.length);
    const answerLength = life.deliver(json.length);
    answer = decode([life.mailbox(answerLength), answerLength]);
  } catch (error) {
    return stop("The simulator has stopped, most likely for lack of memory. Reload to start again.", error);
  }
  if (message.kind !== "frame") frameAfter(0);
  answer.requests.forEach(fulfil);
  return answer.facts;
}

const fail = (text) => send({ kind: "fail", text });

async function fulfil(request) {
  // This must be copied before anything else runs.
  const download = request.bytes && new Blob([bytesAt(request.bytes)]);
  await null;
  switch (request.kind) {
    case "link": {
      const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname);
      const text = isLocal ? "Copied. The link works only on this computer, since the page is a file here" : "Copied the link";
      return copy(`${location.href.split("#")[0]}#${request.fragment}`, { text });
    }
    case "copy":
      return copy(request.text, { text: "Copied", thenDelete: request.thenDelete });
    case "paste":
      return paste((text) => send({ kind: "paste", text }));
    case "openClipboard":
      return paste((text) => send({ kind: "open" }, new TextEncoder().encode(text)));
    case "choose":
      return chooser.click();
    case "askForName": {
      const name = prompt("Save as .rle, .cells or .mc", request.name);
      return name && send({ kind: "save", text: name });
    }
    case "download": {
      const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(download), download: request.name });
      link.click();
      return setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    }
    case "fullScreen":
      try {
        return await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
      } catch {
        return fail("this browser does not let the page fill the screen");
      }
    default:
      return fail(request.text);
  }
}

// The clipboard. `navigator.clipboard` is missing on a plain http host, and may refuse anywhere.

async function copy(text, report) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByEvent(text)) return showTextArea("Copy this:", text);
  }
  send({ kind: "copied", ...report });
}

function copyByEvent(text) {
  let isCopied = false;
  document.oncopy = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    isCopied = true;
  };
  document.execCommand("copy");
  document.oncopy = null;
  return isCopied;
}

async function paste(use) {
  try {
    use(await navigator.clipboard.readText());
  } catch {
    showTextArea("Paste the pattern here:", "", use);
  }
}

/** The user can always copy from a text area, or paste into one. */
function showTextArea(label, text, use) {
  const area = dialog.querySelector("textarea");
  dialog.querySelector("span").textContent = label;
  area.value = text;
  area.readOnly = !use;
  area.oninput = (event) => {
    if (event.inputType === "insertText" && event.data?.length === 1) return;
    dialog.close();
    use(area.value);
  };
  dialog.showModal();
  area.select();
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
  const facts = send({ kind: "frame", width, height, density, isDark: darkMode.matches });
  if (!facts) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const picture = new ImageData(bytesAt(facts.pixels), width);
  for (const part of facts.changes) canvas.getContext("2d", { alpha: false }).putImageData(picture, 0, 0, ...part);
  document.documentElement.style.colorScheme = facts.isDark ? "dark" : "light";
  document.title = facts.title;
  // Reading out every generation would drown everything else.
  status.ariaLive = facts.isRunning ? "off" : "polite";
  if (status.textContent !== facts.status) status.textContent = facts.status;
  layFieldOver(facts.typing);
  remember(facts.tab);
  if (facts.wait !== null) frameAfter(facts.wait);
}

new ResizeObserver(() => frameAfter(0)).observe(canvas);
darkMode.addEventListener("change", () => frameAfter(0));

// The pointer and fingers

let middleReleasedAt = -Infinity;
let pointerLift = 0;
const modifiers = (event) => ({ shift: event.shiftKey, control: event.ctrlKey || event.metaKey });

for (const [name, phase] of Object.entries({ pointerdown: "down", pointermove: "move", pointerup: "up", pointercancel: "cancel", pointerleave: "leave" })) {
  canvas.addEventListener(name, (event) => {
    // A press may put the keyboard away, and must still end where it began.
    if (phase === "down" || (phase === "move" && !event.buttons)) pointerLift = lift;
    const place = { x: event.clientX, y: event.clientY + pointerLift, button: event.button, ...modifiers(event) };
    if (phase === "down") canvas.setPointerCapture(event.pointerId);
    if (phase === "up" && event.button === 1) middleReleasedAt = performance.now();
    if (event.pointerType === "touch" && phase !== "leave") send({ kind: "touch", phase, id: event.pointerId, ...place });
    if (!event.isPrimary) return;
    if (phase === "down") send({ kind: "pointer", phase: "move", ...place });
    send({ kind: "pointer", phase, ...place });
    // A keyboard, a chooser or the clipboard is allowed only while the click is being handled.
    if (phase === "down" || phase === "up") frame();
  });
}
// The first of these would take the focus from the field.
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
  const isForElement = dialog.open || (event.target === field && !["Enter", "Escape", "Tab"].includes(key));
  if (event.altKey || event.isComposing || isPaste || isForElement) return;
  if (send({ kind: "key", key, repeat: event.repeat, ...modifiers(event) })) event.preventDefault();
  frame();
});

let typingIn;
/** How far the page has been slid up, to keep the field above a phone's keyboard. */
let lift = 0;
/** The page's size before that keyboard came up. */
let sizeBeforeTyping;
/** Room under the field, for what is said of its text. */
const FIELD_MARGIN = 64;

/** The page keeps its layout while the keyboard is up, so that nothing moves under a finger. */
function makeRoomFor(box) {
  const isTyping = box && fingers.matches;
  if (!isTyping || sizeBeforeTyping?.width !== innerWidth) sizeBeforeTyping = undefined;
  if (isTyping) sizeBeforeTyping ??= { width: innerWidth, height: innerHeight };
  const bottom = visualViewport.offsetTop + visualViewport.height;
  const hasKeyboard = isTyping && bottom < sizeBeforeTyping.height - 1;
  lift = hasKeyboard ? Math.max(0, Math.min(box.place.top, box.place.top + box.place.height + FIELD_MARGIN - bottom)) : 0;
  Object.assign(canvas.style, { top: `${-lift}px`, height: isTyping ? `${sizeBeforeTyping.height}px` : "" });
}

visualViewport.addEventListener("resize", () => frameAfter(0));

/** Lays a real input element over the text box that has the focus, if one has. */
function layFieldOver(box) {
  const isAnother = box?.id !== typingIn;
  typingIn = box?.id;
  field.hidden = !box;
  makeRoomFor(box);
  if (!box) return isAnother && field.blur();
  for (const [side, pixels] of Object.entries({ ...box.place, top: box.place.top - lift })) field.style[side] = `${pixels}px`;
  if (isAnother) {
    Object.assign(field, { value: box.text, placeholder: box.hint, ariaLabel: box.hint });
    field.focus();
    field.select();
  }
}

field.addEventListener("input", () => send({ kind: "typed", text: field.value }));
// A phone's keyboard can be put away with no key.
field.addEventListener("blur", () => typingIn && document.hasFocus() && send({ kind: "leave" }));

// Files

async function open(file) {
  if (file.size > MAX_FILE_BYTES) return fail(`cannot open ${file.name}: it is past a page's limit of 32 MiB`);
  try {
    send({ kind: "open", name: file.name }, new Uint8Array(await file.arrayBuffer()));
  } catch {
    fail(`cannot open ${file.name}: the browser could not read it`);
  }
}

chooser.addEventListener("change", async () => {
  if (chooser.files.length) await open(chooser.files[0]);
  chooser.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
for (const name of ["drop", "paste"]) {
  addEventListener(name, (event) => {
    if (name === "paste" && (dialog.open || typingIn)) return;
    event.preventDefault();
    // On Linux, releasing the middle button pastes. Here it has only dragged the view.
    if (performance.now() - middleReleasedAt < 100) return;
    const data = event.dataTransfer ?? event.clipboardData;
    if (data.files.length) open(data.files[0]);
    else send({ kind: "paste", text: data.getData("text") });
  });
}

// Drawings and walls. The simulator keeps them; see `src/storage.rs`.

const storage = {
  keys: () => Object.keys(localStorage),
  get: (key) => localStorage.getItem(key),
  set: (key, value) => (localStorage.setItem(key, value), true),
  remove: (key) => localStorage.removeItem(key),
  date: Date.now,
};
let storageAnswer;
let ownTab;

function ask(...place) {
  const [name, ...values] = decode(place);
  try {
    storageAnswer = encode(storage[name](...values) ?? null);
  } catch {
    // It is full, or switched off.
    storageAnswer = encode(null);
  }
  return storageAnswer.length;
}

/** The tab's history names its drawing and its wall, for a reload. The link leaves the address, so that it can be followed again. */
function remember(tab) {
  if (!tab || JSON.stringify(tab) === JSON.stringify(ownTab)) return;
  ownTab = tab;
  history.replaceState(tab, "", location.href.split("#")[0]);
}

/** Returns whether leaving now would lose nothing. */
function keep() {
  const answer = send({ kind: "keep" });
  remember(answer?.tab);
  return answer?.isSafe ?? true;
}

addEventListener("beforeunload", (event) => keep() || event.preventDefault());
// A phone may close a hidden page with no other warning.
document.addEventListener("visibilitychange", () => document.hidden && keep());
addEventListener("hashchange", (event) => {
  // The history has moved on already, so this tab's state must not be written to it.
  if (send({ kind: "keep" })?.isSafe !== false || confirm("Your work is not kept. Leave it?")) start();
  else history.replaceState(ownTab, "", event.oldURL);
});

// Starting

function start() {
  ownTab = undefined;
  began = performance.now();
  send({
    kind: "start",
    fragment: location.hash.slice(1),
    tab: history.state,
    seed: crypto.getRandomValues(new Uint32Array(1))[0],
    isTouched: fingers.matches,
  });
}

try {
  const text = atob(document.getElementById("module").textContent);
  const packed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const imports = {
    page: {
      milliseconds: () => performance.now() - began,
      ask,
      take_answer: (start) => bytesAt([start, storageAnswer.length]).set(storageAnswer),
    },
  };
  life = (await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), imports)).instance.exports;
  notice.hidden = true;
  start();
} catch (error) {
  stop("This browser cannot run the simulator, which needs WebAssembly with SIMD and DecompressionStream.", error);
}
