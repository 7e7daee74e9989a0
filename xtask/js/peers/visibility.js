// Times npm's visibility-polygon. Takes the file that cgal_sight.cpp does, and prints seconds a view.

import { readFileSync } from "node:fs";
import visibility from "visibility-polygon";

const BUDGET_MS = 2000;

const numbers = readFileSync(process.argv[2], "utf8").trim().split(/\s+/).map(Number).values();
/** @type {() => number} */
const next = () => numbers.next().value ?? NaN;
/** @type {() => [number, number]} */
const point = () => [next(), next()];
const walls = Array.from({ length: next() }, () => [point(), point()]);
const eyes = Array.from({ length: next() }, point);

/** @returns {number} Seconds a view. */
function round() {
  const start = performance.now();
  let views = 0;
  while (performance.now() - start < BUDGET_MS / 2) visibility.compute(eyes[views++ % eyes.length], walls);
  return (performance.now() - start) / views / 1000;
}

console.log(Math.min(round(), round()));
