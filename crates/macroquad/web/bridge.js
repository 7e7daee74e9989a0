// The browser's side of the WebAssembly app: it exchanges JSON messages with src/platform/web.rs, and
// handles the URL, files, the clipboard, sound and storage for it. The app draws its widgets
// ("controls") on a canvas, so this also lays real inputs over its text fields, for phone keyboards
// and IMEs. gl.js is miniquad's loader.

import { arrive, pushAddress, replaceAddress } from "./address.js";
import { gamepadImports } from "./gamepad.js";
import { listenForGestures, markServed, setGestureButtons } from "./gestures.js";
import { listen } from "./input.js";
import { decodePicture } from "./picture.js";
import { connectShelf, isAvailable, isWriting } from "./shelf.js";
import { play } from "./sound.js";
import { load, setAside, store } from "./storage.js";
import { withoutUtf16 } from "./text.js";

const MAX_FILE_BYTES = 256 * 2 ** 20;

/** @type {Uint8Array[]} */
const outbox = [];
/** @type {Map<string, HTMLInputElement>} */
const fields = new Map();
/** @type {((controls: Control[]) => void)[]} */
const inspectors = [];
let hasPanicked = false;
let pixelRatio = devicePixelRatio;

/**
 * @param {Message} message
 * @param {Uint8Array} [body]
 */
function send(message, body = new Uint8Array()) {
  const head = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
  const whole = new Uint8Array(head.length + body.length);
  whole.set(head);
  whole.set(body, head.length);
  outbox.push(whole);
}

/**
 * Sends files that were dropped or picked together, such as a map and its tileset.
 * @param {File[]} files
 */
async function sendFiles(files) {
  const bodies = [];
  let size = 0;
  for (const file of files) {
    try {
      size += file.size;
      if (size > MAX_FILE_BYTES) throw new RangeError();
      bodies.push(withoutUtf16(new Uint8Array(await file.arrayBuffer())));
    } catch (error) {
      return send({ kind: "unreadable", name: file.name, text: error instanceof Error ? error.name : "" });
    }
  }
  bodies.forEach((body, index) => send({ kind: "file", name: files[index].name }, body));
  send({ kind: "open" });
}

/**
 * Handles a drop or a paste in place of gl.js, whose handlers garble names that are not ASCII.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function takeOver(event, data) {
  event.stopImmediatePropagation();
  if (event.type === "paste" && event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (data?.files.length) void sendFiles([...data.files]);
  else send({ kind: "paste", text: data?.getData("text") });
}

/**
 * @param {string} name
 * @param {Uint8Array} file
 * @param {number} side
 */
function sendPicture(name, file, side) {
  decodePicture(file, side).then(
    ({ width, pixels }) => send({ kind: "picture", name, side: width }, pixels),
    () => send({ kind: "picture", name }),
  );
}

function pickFiles() {
  // It stays in the page, since iOS may otherwise drop it while the user is choosing.
  document.getElementById("picker")?.remove();
  const picker = Object.assign(document.createElement("input"), { id: "picker", type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => sendFiles([...(picker.files ?? [])]));
  document.body.appendChild(picker).click();
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
function writeClipboard(text) {
  const refused = () => send({ kind: "uncopied" });
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(refused);
  else refused();
}

async function readClipboard() {
  // There is no clipboard on a page served without TLS, and the user may refuse.
  const text = await navigator.clipboard?.readText().catch(() => "");
  send({ kind: "paste", text });
}

/**
 * @param {string} id
 * @param {HTMLCanvasElement} canvas
 */
function createField(id, canvas) {
  const input = Object.assign(document.createElement("input"), {
    className: "field",
    autocapitalize: "off",
    autocomplete: "off",
    enterKeyHint: "done",
    spellcheck: false,
  });
  input.addEventListener("input", () => send({ kind: "typed", name: id, text: input.value }));
  // Sending the text as it stands tells the app that the user has touched the field.
  input.addEventListener("focus", () => send({ kind: "typed", name: id, text: input.value }));
  input.addEventListener("focus", () => input.select());
  // The panel must still scroll under the pointer.
  input.addEventListener("mousemove", (event) => canvas.dispatchEvent(new MouseEvent(event.type, event)));
  input.addEventListener("keydown", (event) => {
    if (!event.isComposing && event.key === "Enter") send({ kind: "entered", name: id });
    if (!event.isComposing && ["Enter", "Escape"].includes(event.key)) canvas.focus();
  });
  fields.set(id, document.body.appendChild(input));
  return input;
}

/**
 * @param {Control[]} controls
 * @param {HTMLCanvasElement} canvas
 */
function placeFields(controls, canvas) {
  for (const [id, input] of fields) {
    // A phone's keyboard can push a field out of the panel while it is being typed in.
    const shown = controls.some((c) => c.id === id && (c.visible || input === document.activeElement));
    input.hidden = !shown;
  }
  for (const { id, box, value, label, visible } of controls) {
    if (!visible) continue;
    const input = fields.get(id) ?? createField(id, canvas);
    const [left, top, width, height] = box.map((length) => `${length}px`);
    Object.assign(input.style, { left, top, width, height });
    input.ariaLabel = label;
    input.classList.toggle("beyond-font", /[^ -~]/.test(value));
    if (input !== document.activeElement) input.value = value;
  }
}

/**
 * Starts passing on the user's input. The app must be running.
 * @param {HTMLCanvasElement} canvas
 */
export function connectInput(canvas) {
  listen(canvas, (factor) => send({ kind: "pinch", factor }));
  listenForGestures(canvas);
}

/**
 * Starts listening, and returns the functions that the app imports.
 * @param {HTMLCanvasElement} canvas
 * @param {(text: string) => void} onPanic
 * @returns {WebAssembly.ModuleImports}
 */
export function connect(canvas, onPanic) {
  const arrival = arrive();
  arrival.seen &&= isAvailable(); // With nothing stored, the address is all that a reload has.
  const reducesMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  send({ kind: "start", ...arrival, reducesMotion, locale: navigator.language, address: location.origin + location.pathname, save: load() });
  window.addEventListener("storage", () => send({ kind: "stored", save: load() })); // By another tab.
  window.addEventListener("popstate", () => send({ kind: "moved", ...arrive() }));
  window.addEventListener("focusin", ({ target }) => send({ kind: "focus", name: target instanceof HTMLInputElement ? "field" : "" }));
  window.addEventListener("focusout", () => send({ kind: "focus" }));
  window.addEventListener("drop", (event) => takeOver(event, event.dataTransfer), true);
  window.addEventListener("paste", (event) => takeOver(event, event.clipboardData), true);
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    canvas.setPointerCapture(event.pointerId); // A drag then ends even outside the window.
  });
  window.inspectCavelight = () => {
    send({ kind: "inspect" });
    return new Promise((resolve) => inspectors.push(resolve));
  };

  /**
   * @param {Message} message
   * @param {Uint8Array} body
   */
  function receive({ kind, name = "", text = "", controls = [], side = 1 }, body) {
    if (["pick", "paste", "copy", "save"].includes(kind)) markServed();
    if (kind === "replace") replaceAddress(text);
    else if (kind === "push") pushAddress(text);
    else if (kind === "pick") pickFiles();
    else if (kind === "paste") void readClipboard();
    else if (kind === "copy") writeClipboard(text);
    else if (kind === "save") download(name, body);
    else if (kind === "sound") play(name, body);
    else if (kind === "decode") sendPicture(name, body, side);
    else if (kind === "aside") setAside(name);
    else if (kind === "store") store(text, (cause) => send({ kind: "unstored", text: cause }));
    else if (kind === "inspected") inspectors.splice(0).forEach((resolve) => resolve(controls));
    else if (kind === "panic") {
      hasPanicked = true;
      onPanic(text);
    } else if (kind === "fields") {
      document.documentElement.lang = text;
      placeFields(controls.filter(({ label }) => label !== null), canvas);
      setGestureButtons(controls);
    }
  }

  /** @type {(address: number, length: number) => Uint8Array} */
  const memory = (address, length) => new Uint8Array(wasm_memory.buffer, address >>> 0, length);
  return {
    ...connectShelf((cause) => send({ kind: "unshelved", text: cause })),
    ...gamepadImports,
    page_clock: () => performance.now() / 1000,
    page_pixel_ratio: () => {
      // Moving to another monitor changes the ratio with no resize event, which is all that gl.js
      // watches.
      if (pixelRatio !== devicePixelRatio) queueMicrotask(() => window.dispatchEvent(new Event("resize")));
      return (pixelRatio = devicePixelRatio);
    },
    page_waiting: () => outbox[0]?.length ?? 0,
    page_take: (/** @type {number} */ address) => {
      const message = outbox.shift();
      if (message) memory(address, message.length).set(message);
    },
    /** @type {(address: number, length: number, bodyAddress: number, bodyLength: number) => void} */
    page_post: (address, length, bodyAddress, bodyLength) => {
      receive(JSON.parse(new TextDecoder().decode(memory(address, length))), memory(bodyAddress, bodyLength));
    },
  };
}

/** Has the app store its work when the page is hidden or closed. The app must be running. */
export function storeOnLeaving() {
  const storeNow = () => {
    if (hasPanicked) return;
    send({ kind: "leaving" });
    /** @type {() => void} */ (wasm_exports.frame)(); // No animation frame may come.
  };
  document.addEventListener("visibilitychange", () => document.hidden && storeNow());
  window.addEventListener("beforeunload", (event) => {
    storeNow();
    if (isWriting()) event.preventDefault(); // The browser asks first, and the write ends meanwhile.
  });
  window.addEventListener("pagehide", storeNow);
}
