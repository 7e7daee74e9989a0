// Times npm's visibility-polygon. Takes the file that cgal_sight.cpp does, and prints seconds a view.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import visibility from "visibility-polygon";

const BUDGET_MS = 2000;

/** @param {string} file */
export function readScene(file) {
  const numbers = readFileSync(file, "utf8").trim().split(/\s+/).map(Number).values();
  /** @type {() => number} */
  const next = () => numbers.next().value ?? NaN;
  /** @type {() => [number, number]} */
  const point = () => [next(), next()];
  const walls = Array.from({ length: next() }, () => [point(), point()]);
  return { walls, eyes: Array.from({ length: next() }, point) };
}

/**
 * @param {ReturnType<typeof readScene>} scene
 * @returns {number} Seconds a view.
 */
export function timeVisibility({ walls, eyes }) {
  const round = () => {
    const start = performance.now();
    let views = 0;
    while (performance.now() - start < BUDGET_MS / 2) visibility.compute(eyes[views++ % eyes.length], walls);
    return (performance.now() - start) / views / 1000;
  };
  return Math.min(round(), round());
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(timeVisibility(readScene(process.argv[2])));
