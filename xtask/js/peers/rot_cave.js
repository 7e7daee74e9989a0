// Times rot.js on the classic cave's noise and smoothing. Takes a side, and prints seconds.
// Its pockets are left as they are, since `connect` takes minutes at these sizes.

import { Map as Maps, RNG } from "rot-js";

/**
 * @param {number} side
 * @returns {number} Seconds.
 */
export function timeRot(side) {
  RNG.setSeed(side);
  const start = performance.now();
  const map = new Maps.Cellular(side, side, { born: [5, 6, 7, 8], survive: [4, 5, 6, 7, 8] });
  map.randomize(0.47);
  for (let step = 0; step < 5; step++) map.create();
  return (performance.now() - start) / 1000;
}

const side = Number(process.argv[2]);
if (side > 0) console.log(side > 2000 ? timeRot(side) : Math.min(timeRot(side), timeRot(side), timeRot(side)));
