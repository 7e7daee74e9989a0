// Takes the manual's pictures from the app in Chromium.
// Takes a folder for the animation's frames, and the folder for the finished pictures.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { launch } from "./tests/driver.js";

/** @typedef {import("./tests/driver.js").Driver} Driver */
/** @typedef {[caption: string, png: Buffer]} Panel */

const [frames, pictures] = process.argv.slice(2);
const WIDTH = 640;
const HEIGHT = 400;
const site = await launch();
let count = 0;

/**
 * The app's clock moves only by `d.pass`.
 * @type {(query: string, body: (d: Driver) => Promise<void>, viewport?: {width: number, height: number}) => Promise<void>}
 */
const visit = (query, body, viewport = { width: 1100, height: 700 }) => site.visit({ viewport, frameTime: 0 }, query, body);

/** @type {(d: Driver) => Promise<Buffer>} */
async function board(d) {
  // The middle of the world, or else of the board, in the picture's proportions.
  const all = await d.controls(2, { draw: true });
  const [left, top, wide, tall] = (all.world ?? all.board).box;
  const width = Math.min(wide, (tall * WIDTH) / HEIGHT);
  const [x, y] = [left + (wide - width) / 2, top + (tall - (width * HEIGHT) / WIDTH) / 2];
  const session = await d.page.context().newCDPSession(d.page);
  const clip = { x, y, width, height: (width * HEIGHT) / WIDTH, scale: WIDTH / width };
  return Buffer.from((await session.send("Page.captureScreenshot", { clip })).data, "base64");
}

/**
 * Each frame's name has its number, its shot, and how many hundredths of a second it lasts.
 * @type {(d: Driver, shot: string, length: number, seconds: number) => Promise<void>}
 */
async function film(d, shot, length, seconds) {
  for (let frame = 0; frame < length; frame++) {
    await writeFile(join(frames, `${1000 + count++}-${shot}-${Math.round(seconds * 100)}.png`), await board(d));
    await d.pass(seconds);
  }
}

/** @type {(name: string, columns: number, panels: Panel[]) => Promise<void>} */
async function sheet(name, columns, panels) {
  const page = await site.browser.newPage({ viewport: { width: 1200, height: 100 } });
  const figures = panels.map(([caption, png]) => `<div><img style="width: 100%" src="data:image/png;base64,${png.toString("base64")}">${caption}</div>`);
  const style = `display: grid; grid-template-columns: repeat(${columns}, 1fr); gap: 12px; margin: 0; padding: 12px`;
  await page.setContent(`<!doctype html><body style="${style}; background: #120d1c; color: #ece4f4; font: 19px sans-serif">${figures.join("")}`);
  await page.screenshot({ path: join(pictures, `${name}.jpg`), fullPage: true, quality: 82 });
  await page.close();
}

/**
 * The Cave scene's stages, under their headlines.
 * @type {(query: string) => Promise<Panel[]>}
 */
async function stages(query) {
  /** @type {Panel[]} */
  const panels = [];
  await visit(query, async (d) => {
    while (panels.at(-1)?.[0] !== "The finished cave") {
      await d.pass(0.3);
      panels.push([await d.value("headline"), await board(d)]);
      await d.page.keyboard.press("ArrowRight");
      await d.controls(2);
    }
  });
  return panels;
}

/** @type {(caption: string, query: string, seconds: number) => Promise<Panel>} */
async function still(caption, query, seconds) {
  let png = /** @type {Buffer} */ (Buffer.alloc(0));
  await visit(query, async (d) => {
    await d.pass(seconds);
    png = await board(d);
  });
  return [caption, png];
}

const classic = await stages("?seed=42");
for (const [index, [, png]] of classic.entries()) {
  if ([0, 1, 2, 5, 6, 7].includes(index)) await writeFile(join(frames, `${1000 + count++}-cave-${index === 7 ? 130 : 50}.png`), png);
}
await visit("?rays=on", (d) => film(d, "sight", 24, 0.12));
await visit("?pattern=gosper-glider-gun&rate=10", (d) => d.pass(4).then(() => film(d, "life", 24, 0.1)));
await visit("?map=cave&method=exact&rays=off", (d) => film(d, "lamps", 1, 1.6));

const playable = await stages("?seed=42&preset=playable&fill=0.5&ends=on");
await sheet("cave-stages", 3, [0, 1, 5, -4, -3, -1].flatMap((index) => playable.slice(index).slice(0, 1)));
const fills = [];
for (const fill of [0.38, 0.47, 0.56]) fills.push(await still(`Fill ${fill}`, `?seed=42&fill=${fill}&speed=4`, 2));
await sheet("cave-fills", 3, fills);
await sheet("sight", 3, [
  await still("Three rays at each corner", "?rays=on", 1),
  await still("An exact view, with a cone and a range", "?method=exact&rays=off&fov=90&range=110", 1),
  await still("A hundred lamps in a cave", "?map=cave&method=exact&rays=off", 1),
]);
/** @type {Panel[]} */
const glider = [];
await visit("?scene=life&forecast=on", async (d) => {
  await d.pasteOrDrop("#CXRLE Pos=-2,-2\nx = 3, y = 3, rule = B3/S23:P8,5\nbo$2bo$3o!", "glider.rle");
  for (let generation = 0; generation <= 4; generation++) {
    await d.pass(generation ? 1 : 8);
    glider.push([`Generation ${generation}`, await board(d)]);
    await d.tap("life.step");
  }
});
await sheet("life", 5, glider);

// The game's pictures are moments of the recorded run: a floor's name, and the run's second.
const MOMENTS = { "The Grotto": 43.6, "The Garden": 139.2, "The Mine": 390.4, "The Forge": 501.6, "The Hoard": 581.2 };
const run = await readFile("crates/game/runs/won.txt", "utf8");
/** @type {Panel[]} */
const floors = [];
await visit("", async (d) => void floors.push(["The title", await d.picture()]));
for (const [name, second] of Object.entries(MOMENTS)) {
  await visit("", async (d) => {
    await d.pasteOrDrop(run);
    await d.pass(second);
    await d.tap("game.take");
    await d.tap("game.resume");
    floors.push([name, await d.picture()]);
  });
}
await sheet("game", 2, floors);
await site.close();
