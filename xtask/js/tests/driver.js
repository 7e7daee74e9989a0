// Serves the site from a sub-path, and works it as a mouse or a finger would.

// @ts-nocheck -- It is test code, which figures.js borrows.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const SITE = join(process.env.CAVELIGHT_TARGET ?? "target", "web");
const PREFIX = "/some/sub/path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** A `script` after which the app's clock moves only by `window.pass(milliseconds)`. */
export function stopTheClock() {
  let now = Date.UTC(2026, 0, 1);
  Date.now = () => now;
  window.pass = (time) => (now += time);
}

export async function launch(folder = SITE) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://site");
    const name = pathname.slice(PREFIX.length) || "index.html";
    const body = pathname.startsWith(PREFIX) && (await readFile(join(folder, name)).catch(() => null));
    response.writeHead(body ? 200 : pathname === "/favicon.ico" ? 204 : 404, { "content-type": TYPES[extname(name)] ?? "application/wasm" });
    response.end(body || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const base = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: FLAGS });
  return {
    base,
    browser,
    /** Runs `body` on a fresh page, after the device's `script` if it has one, and fails on any console error or request to another place. */
    async open({ script, ...device }, path, body) {
      const context = await browser.newContext({ locale: "en-US", ...device });
      const faults = [];
      try {
        const page = await context.newPage();
        const isOurs = (url) => url.startsWith(base) || url.startsWith("blob:");
        page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        page.on("pageerror", (error) => faults.push(String(error)));
        page.on("request", (request) => isOurs(request.url()) || faults.push(`request for ${request.url()}`));
        if (script) await page.addInitScript(script);
        await page.goto(base + path);
        await body(page);
      } finally {
        await context.close();
        assert.deepEqual(faults, []);
      }
    },
    /** The same for the app, once it has started. */
    visit(device, query, body) {
      return this.open(device, query, async (page) => {
        await page.locator("#splash").waitFor({ state: "hidden", timeout: 60_000 }).catch(async () => {
          assert.fail(await page.locator("#status").textContent());
        });
        await body(new Driver(page, device.hasTouch && (await page.context().newCDPSession(page))));
      });
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export class Driver {
  constructor(page, touch) {
    this.page = page;
    this.touch = touch;
  }

  /** The controls, by id, once `frames` more frames have been drawn. */
  async controls(frames = 1) {
    let list;
    for (let i = 0; i < frames; i++) list = await this.page.evaluate(() => window.inspectCavelight());
    return Object.fromEntries(list.map((control) => [control.id, control]));
  }

  async value(id) {
    return (await this.controls())[id]?.value;
  }

  /** Waits until a control's value is `expected`, matches it, or satisfies it. */
  async expect(id, expected) {
    const holds = (value) =>
      expected instanceof RegExp ? expected.test(value ?? "")
      : typeof expected === "function" ? expected(value)
      : value === expected;
    const deadline = Date.now() + 40_000;
    let value = await this.value(id);
    while (!holds(value) && Date.now() < deadline) value = await this.value(id);
    assert.ok(holds(value), `${id} is ${JSON.stringify(value)}, not ${expected}`);
    return value;
  }

  async expectAddress(pattern) {
    await this.page.waitForURL((url) => pattern.test(url.search));
  }

  /** The point that lies these shares across and down a control, scrolled into view. */
  async point(id, across = 0.5, down = 0.5) {
    for (let tries = 0; tries < 30; tries++) {
      const all = await this.controls();
      assert.ok(all[id], `there is no ${id}`);
      const [left, top, width, height] = all[id].box;
      if (all[id].visible) return [left + width * across, top + height * down];
      const [x, y, wide, tall] = all.panel.box;
      const by = Math.max(-0.8 * tall, Math.min(0.8 * tall, top + height / 2 - y - tall / 2));
      await this.scroll([x + wide * 0.3, y + tall / 2], by, all, id);
    }
    assert.fail(`${id} cannot be scrolled into view`);
  }

  /** Scrolls the panel, and waits until the control `id` has come to rest. */
  async scroll([x, y], by, all, id) {
    if (this.touch) {
      // A text field is a real input, which keeps a swipe to itself.
      const [, top, , tall] = all.panel.box;
      const blocked = (at) => Object.values(all).some(({ label, box }) => label && Math.abs(at - box[1] - box[3] / 2) < box[3]);
      let start = by > 0 ? top + tall - 4 : top + 4;
      while (blocked(start)) start -= Math.sign(by) * 4;
      await this.drag([x, start], [x, start - by], 6);
    } else {
      await this.page.mouse.move(x, y);
      await this.controls(2);
      await this.page.mouse.wheel(0, by);
    }
    const place = async () => (await this.controls(2))[id].box[1];
    for (let last = NaN, now = await place(); now !== last; now = await place()) last = now;
  }

  finger(type, ...points) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    return this.touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async tapAt(at) {
    await (this.touch ? this.page.touchscreen.tap(...at) : this.page.mouse.click(...at));
    await this.controls(5);
  }

  async tap(id, across, down) {
    await this.tapAt(await this.point(id, across, down));
  }

  /** Holds still for `rest` frames before letting go. */
  async drag(from, to, rest = 1) {
    const { mouse } = this.page;
    await (this.touch ? this.finger("touchStart", from) : mouse.move(...from).then(() => mouse.down()));
    await this.controls(2);
    for (const share of [0.3, 0.7, 1]) {
      const at = from.map((start, axis) => start + (to[axis] - start) * share);
      await (this.touch ? this.finger("touchMove", at) : mouse.move(...at));
      await this.controls();
    }
    await this.controls(rest);
    await (this.touch ? this.finger("touchEnd") : mouse.up());
    await this.controls(3);
  }

  /** Pastes text, or drops it as a file of this name. */
  async hand(text, name) {
    await this.page.evaluate(
      ([text, name]) => {
        const data = new DataTransfer();
        if (name) data.items.add(new File([typeof text === "string" ? text : new Uint8Array(text)], name));
        else data.setData("text/plain", text);
        const options = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
        document.activeElement.dispatchEvent(name ? new DragEvent("drop", options) : new ClipboardEvent("paste", options));
      },
      [text, name],
    );
  }

  /** The board's pixels, as a PNG. */
  async picture() {
    const [x, y, width, height] = (await this.controls()).board.box;
    return this.page.screenshot({ clip: { x, y, width, height } });
  }

  /** The share of the board's pixels that are near this colour. */
  async share(color, tolerance = 24) {
    return this.page.evaluate(
      async ([png, color, tolerance]) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(0, 0, image.width, image.height);
        let near = 0;
        for (let i = 0; i < data.length; i += 4) near += color.every((c, k) => Math.abs(data[i + k] - c) <= tolerance);
        return near / (data.length / 4);
      },
      [(await this.picture()).toString("base64"), color, tolerance],
    );
  }
}
