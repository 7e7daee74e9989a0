// Times the npm package beside rot.js and visibility-polygon, in one process.
// Takes the package's folder and files in the form that cgal_sight.cpp reads.

import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { timeRot } from "./rot_cave.js";
import { readScene, timeVisibility } from "./visibility.js";

const SIDE = 1024;
const [folder, ...files] = process.argv.slice(2);
const { Cave, Scene, View, init } = await import(pathToFileURL(join(folder, "index.js")).href);
await init();

/**
 * @param {number} runs
 * @param {(run: number) => void} job
 * @returns {number} The least seconds.
 */
function fastest(runs, job) {
  const once = (/** @type {number} */ run) => {
    const start = performance.now();
    job(run);
    return (performance.now() - start) / 1000;
  };
  return Math.min(...Array.from({ length: runs }, (_, run) => once(run)));
}

/** @type {(name: string, ours: number, peer: string, theirs: number) => void} */
const row = (name, ours, peer, theirs) => console.log(`| ${name} | ${(ours * 1e6).toFixed(1)} | ${peer} | ${(theirs / ours).toFixed(Number(theirs < 10 * ours))}× |`);

console.log(`Node ${process.version}\n\n| Job | Ours, µs | Peer | Ratio |\n|---|---|---|---|`);
const cave = fastest(60, (seed) => {
  const cave = new Cave({ seed, width: SIDE, height: SIDE });
  cave.walls.cells();
  cave.free();
});
row(`A ${SIDE}² cave`, cave, "rot.js", timeRot(SIDE));

for (const file of files) {
  const { walls, eyes } = readScene(file);
  const options = { walls: walls.map((ends) => ends.flat()) };
  const [scene, view] = [new Scene(options), new View()];
  const ours = () => fastest(40, () => eyes.forEach((eye) => scene.view(eye, undefined, view).polygon())) / eyes.length;
  // Timed on both sides of the peer, since a shared machine has slow spells.
  const [before, theirs] = [ours(), timeVisibility({ walls, eyes })];
  row(`A view in ${basename(file, ".txt")}`, Math.min(before, ours()), "visibility-polygon", theirs);
  const once = fastest(20, (run) => {
    const fresh = new Scene(options);
    fresh.view(eyes[run % eyes.length], undefined, view).polygon();
    fresh.free();
  });
  row("The same, building the scene first", once, "visibility-polygon", theirs);
}
