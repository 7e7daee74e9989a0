// Times the game's frames in Chromium through the whole recorded run, and prints a row for each floor.
// Run it from the repository's root, after `cargo xtask web`. WebGL fills no pixels meanwhile, so that
// a software renderer does not count.

import { readFile } from "node:fs/promises";
import { DESKTOP, launch } from "./tests/driver.js";

/** @typedef {import("./tests/driver.js").Driver} Driver */

const FRAME = 1000 / 60;
const USUAL_TIERING = "--js-flags=--wasm-tiering-budget=13000000";

/**
 * Runs in the page. Returns the milliseconds that each frame of the next second took.
 * @param {number} frame
 */
async function timeSecond(frame) {
  const frames = Reflect.get(window, "testFrames");
  const times = [];
  for (let count = 0; count < 60; count++) {
    const start = performance.now();
    await frames.run(1, frame, false);
    times.push(performance.now() - start);
  }
  return times;
}

const site = await launch(undefined, [USUAL_TIERING]);
await site.visit({ ...DESKTOP, frameTime: 0 }, "", async (/** @type {Driver} */ d) => {
  await d.pasteOrDrop(await readFile("crates/game/runs/won.txt", "utf8"));
  await d.controls(2);
  /** @type {Map<string, number[]>} */
  const floors = new Map();
  for (let standing = await d.value("note.standing"); standing; standing = await d.value("note.standing")) {
    const floor = standing.split("/")[0];
    floors.set(floor, [...(floors.get(floor) ?? []), ...(await d.page.evaluate(timeSecond, FRAME))]);
  }
  console.log("| Floor | Median, ms | 99th percentile | Longest |");
  for (const [floor, times] of floors) {
    times.sort((a, b) => a - b);
    const shares = [0.5, 0.99, 1].map((share) => times[Math.floor(share * (times.length - 1))].toFixed(1));
    console.log(`| ${floor} | ${shares.join(" | ")} |`);
  }
});
await site.close();
