// Times rot.js on the classic cave's noise and smoothing. Takes a side, and prints seconds.
// Its pockets are left as they are, which is in its favour.

import { fileURLToPath } from "node:url";
import { Map as Maps, RNG } from "rot-js";

/**
 * @param {number} side
 * @returns {number} The least seconds of a few runs.
 */
export function timeRot(side) {
  const once = () => {
    const start = performance.now();
    const map = new Maps.Cellular(side, side, { born: [5, 6, 7, 8], survive: [4, 5, 6, 7, 8] });
    map.randomize(0.47);
    for (let step = 0; step < 5; step++) map.create();
    return (performance.now() - start) / 1000;
  };
  RNG.setSeed(side);
  return Math.min(...Array.from({ length: side > 2000 ? 1 : 3 }, once));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(timeRot(Number(process.argv[2])));
