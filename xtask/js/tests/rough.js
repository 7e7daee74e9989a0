// Stress tests of the app in a browser: tiny windows, a hidden tab, huge files and random input. Each
// export is a test. `site.visit` opens the app and passes a driver, `d`, whose `controls` runs frames.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

const SMALL = { viewport: { width: 640, height: 420 } };
const SCENES = ["?game=2", "?scene=cave", "?scene=sight", "?scene=life"];

export async function aTinyWindowAndANewPixelRatio(site) {
  const resized = { ...SMALL }; // No other test shares its tab.
  for (const query of SCENES) {
    await site.visit(resized, query, async (d) => {
      const before = (await d.controls(3)).board.box;
      const session = await d.page.context().newCDPSession(d.page);
      for (const [width, height, deviceScaleFactor] of [[100, 100, 1], [20, 900, 3], [1, 1, 1], [900, 9, 0.5], [640, 420, 1], [640, 420, 1.5]]) {
        await session.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: false });
        await d.controls(3);
      }
      assert.equal(await d.page.evaluate(() => document.querySelector("canvas").width), 960, query);
      const after = (await d.controls()).board.box;
      assert.ok(after.every((side, index) => Math.abs(side - before[index]) < 2), `${query}: ${before} and then ${after}`);
      await session.send("Emulation.setDeviceMetricsOverride", { ...SMALL.viewport, deviceScaleFactor: 1, mobile: false });
    });
  }
}

/** A hidden tab gets no frames, so the app sees one very long one. Its clock may also be put back. */
export async function aDayInAHiddenTabIsNotMadeUp(site) {
  await site.visit({ ...SMALL, frameTime: 0 }, "?scene=life&rate=20", async (d) => {
    const after = async (milliseconds) => {
      await d.controls(1, { milliseconds });
      return Number((await d.controls(3)).headline.value.match(/\d+/));
    };
    const woken = await after(86_400_000);
    await after(-3_600_000);
    const later = await after(200);
    assert.ok(woken >= 1 && woken <= 6 && later > woken, `generations ${woken} and ${later}`);
  });
}

export async function hugeFilesAreRefusedAndNamesStayText(site) {
  await site.visit(SMALL, "?scene=life", async (d) => {
    const mebibyte = gzipSync(Buffer.alloc(1 << 20, "b"));
    await d.pasteOrDrop([...Buffer.concat(Array(300).fill(mebibyte))], "bomb.rle.gz");
    await d.expect("notice", /bomb.*256 MiB/);
    await d.pasteOrDrop("x = 1, y = 1, rule = B3/S23:T65536,16384\no!", "board.rle");
    await d.expect("notice", /65536×16384/);
    const squares = Array.from({ length: 57 }, (_, index) => `${index + 4}${` ${index + 1}`.repeat(4)}`);
    await d.pasteOrDrop(["[M2]", "#N <img src=x onerror=alert(1)>", "**$**$", ...squares].join("\n"), "huge.mc");
    await d.expect("notice", /<img src=x/);
    assert.equal(await d.page.locator("img[src=x]").count(), 0);
    await d.expect("headline", /^Generation/);
  });
}

/** Counts the WebGL objects that have been made and not deleted. */
function countObjects() {
  window.objects = 0;
  for (const kind of ["Texture", "Buffer", "Framebuffer", "Renderbuffer", "Program"]) {
    for (const [verb, change] of [["create", 1], ["delete", -1]]) {
      const call = WebGLRenderingContext.prototype[verb + kind];
      WebGLRenderingContext.prototype[verb + kind] = function (...values) {
        window.objects += change;
        return call.apply(this, values);
      };
    }
  }
}

const KEYS = "w a s d e f l m p r Space Enter Escape Tab Delete ArrowLeft ArrowRight ArrowUp Control+z Control+c Control+x".split(" ");
const HELD_KEYS = KEYS.filter((key) => !key.includes("+"));
const TEXTS = ["", "7", "용", "B2/S", "B0/S8", "bo$2bo$3o!", "x = 9, y = 9, rule = B3/S23:T9,9\n9o!", "cavelight-run-1 2 300 0,w,90,9"];

const RANDOM_ACTIONS = 200;

/** `CAVELIGHT_MINUTES=10` makes it go on for that long, and prints the memory as it goes. */
export async function randomInputLeavesMemoryFlat(site) {
  const minutes = Number(process.env.CAVELIGHT_MINUTES ?? 0);
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const pick = (list) => list[below(list.length)];
  await site.visit({ ...SMALL, script: countObjects, permissions: ["clipboard-read", "clipboard-write"] }, "?scene=cave", async (d) => {
    const { mouse, keyboard } = d.page;
    const session = await d.page.context().newCDPSession(d.page);
    d.page.on("filechooser", () => {});
    const anywhere = () => [below(640), below(420)];
    const control = async () => {
      const [left, top, width, height] = pick(Object.values(await d.controls()).filter(({ visible }) => visible)).box;
      return [left + (width * below(100)) / 100, top + (height * below(100)) / 100];
    };
    const actions = [
      ...Array(6).fill(async () => mouse.click(...(await control()))),
      () => d.drag(anywhere(), anywhere()),
      ...Array(2).fill(async () => {
        await mouse.move(...(await control()));
        await mouse.wheel(0, below(1200) - 600);
      }),
      ...Array(2).fill(() => keyboard.press(pick(KEYS))),
      async () => {
        const key = pick(HELD_KEYS);
        await keyboard.down(key);
        await d.controls(3);
        await keyboard.up(key);
      },
      () => (below(4) ? keyboard.insertText(pick(TEXTS)) : d.pasteOrDrop(pick(TEXTS))),
    ];
    const samples = [];
    const seen = new Set();
    let count = 0;
    for (let tenth = 1; tenth <= 10; tenth++) {
      const end = Date.now() + (minutes * 60_000) / 10;
      while (count < (RANDOM_ACTIONS * tenth) / 10 || Date.now() < end) {
        count++;
        await pick(actions)();
        for (const id of Object.keys(await d.controls(3))) seen.add(id.split(".")[0]);
        const failure = await d.page.evaluate(() => !document.getElementById("splash").hidden && document.getElementById("status").textContent);
        assert.equal(failure, false);
      }
      await d.controls(1, { draw: true });
      await session.send("HeapProfiler.collectGarbage");
      const script = (await session.send("Runtime.getHeapUsage")).usedSize;
      const [wasm, objects] = await d.page.evaluate("[wasm_memory.buffer.byteLength, objects]");
      samples.push({ count, wasm: wasm >> 20, script: script >> 20, objects });
    }
    if (minutes > 1) console.log(samples, seen);
    // WebAssembly memory never shrinks, so it shows the most that any scene has needed.
    const middle = samples[4];
    const last = samples[9];
    assert.ok(last.wasm < 768 && last.script <= middle.script + 4 && last.objects <= middle.objects + 40, JSON.stringify(samples));
  });
}
