// A TypeScript program written against release 0.1. It uses every export, and prints what they give.

import { Cave, Grid, Scene, Universe, View, Walker, center, endlessCave, init, toSeed } from "cavelight";
import type { CaveOptions, CaveStage, EndlessOptions, Pin, ScatterOptions } from "cavelight";
import type { CellEyeOptions, Handle, Outline, Point, PointLike, Rect, Regions, Seed } from "cavelight";
import type { EyeOptions, Hit, Ring, SceneOptions, Wall } from "cavelight";
import type { PatternSource, UniverseOptions, UniverseWindow } from "cavelight";

function show(...values: unknown[]): void {
  const plain = (_: string, value: unknown) => {
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "number") return Number(value.toFixed(6));
    return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
  };
  console.log(JSON.stringify(values, plain));
}

/** The class of what it throws. */
function thrown(attempt: () => unknown): string {
  try {
    attempt();
    return "nothing";
  } catch (error) {
    return (error as Error).constructor.name;
  }
}

function caves(): Cave {
  const seed: Seed = "dragon";
  const pins: Pin[] = [{ x: 10, y: 8, width: 3, height: 2, wall: false }, { x: 20, y: 5, room: Grid.parse("#.\n..") }];
  const options: CaveOptions = { seed, preset: "playable", width: 32, height: 20, fill: 0.45, steps: 4, rule: "B5678/S45678", pins };
  const shaping: CaveOptions = { pockets: "tunnel", passage: 2, minChamber: 9, minIsland: 4, loops: 1, minFloor: 0.2 };
  const cave = new Cave({ ...options, ...shaping });
  console.log(cave.walls.toString());
  show(cave.seed satisfies bigint, toSeed(7), cave.attempt satisfies number, cave.entrance satisfies Point, center(cave.exit));
  const avoid: PointLike[] = [[10, 8], { x: 3, y: 3 }];
  const items: ScatterOptions = { count: 4, seed: 1n, spacing: 3, minDistance: 2, maxDistance: Infinity, spot: "by-wall", avoid };
  show(cave.scatter(items) satisfies Point[]);
  const stages: CaveStage[] = [...Cave.stages({ seed: 1, width: 20, height: 12, steps: 1 })];
  show(stages.map((stage) => [stage.name, stage.attempt, stage.width, stage.height, stage.cells.length, stage.pockets?.length]));
  const window: EndlessOptions = { seed, x: -5, y: 2n ** 60n, width: 20, height: 4, fill: 0.5, steps: 2, pins: [] };
  console.log(String(endlessCave(window)), String(new Cave({ from: new Grid(4, 3), steps: 0 }).walls));
  const mistakes: CaveOptions[] = [{ fill: 2 }, { passage: 0 }, { from: cave.walls, width: 9 }, { rule: "B9" }, { minFloor: 1 }];
  show(mistakes.map((mistake) => thrown(() => new Cave(mistake))));
  return cave;
}

function terrain(): void {
  const grid = Grid.parse("#####\n#.#.#\n#...#\n#####");
  const noise = Grid.random({ width: 9, height: 2, density: 0.5, seed: 3 });
  noise.set(1, 1, true);
  const part: Rect = { x: 1, y: 0, width: 4, height: 2 };
  show(noise.width, noise.height, noise.get(1, 1), noise.get(-1, 0), noise.count(), noise.cropped(part).cells() satisfies Uint8Array);
  show(new Grid(2, 1, [true, 0]).cells(), grid.regions() satisfies Regions, grid.rectangles() satisfies Rect[]);
  show(grid.outlines({ smooth: false }) satisfies Outline[], grid.autotile(16) satisfies Int8Array, grid.autotile(47));
  const eye: CellEyeOptions = { range: 2, facing: 1, fov: 3 };
  show(grid.slide([1.5, 2.5], 0.5, { x: 9, y: 1 }) satisfies Point & { met: boolean }, grid.fieldOfView([1, 1], eye).length);
  const walker = new Walker(grid, { size: 1 });
  show(walker.fits([1, 1]), walker.distances([[1, 1]]) satisfies Int32Array, walker.path([1, 1], [3, 1]) satisfies Point[] | undefined);
  show(thrown(() => new Walker(grid, { size: 0 })), thrown(() => Grid.parse("x")), thrown(() => grid.slide([1, 1], -1, [0, 0])));
}

function sight(walls: Grid): void {
  const wall: Wall = [5, 0, 5, 6];
  const ring: Ring = [[7, 7], [9, 7], { x: 8, y: 9 }];
  const options: SceneOptions = { bounds: [0, 0, 10, 10], walls: [wall], solids: [ring, [Float64Array.of(1, 1, 2, 1, 2, 2)]] };
  const scene = new Scene(options);
  const door: number = scene.addWall(wall);
  scene.moveWall(door, [3, 4, 3, 9]);
  const hit: Hit | undefined = scene.rayCast([1, 5], [9, 5]);
  show(hit?.x, hit?.y, hit?.distance, hit?.normal, hit?.wall === door);
  scene.setOpen(door, true);
  scene.removeWall(0);
  const view: View = scene.view([1, 5]);
  show(scene.lineOfSight([1, 5], [9, 5]), view.area, view.contains([9, 5]), (view.polygon() satisfies Float64Array).length);
  const cave = new Scene(walls);
  cave.setCell(12, 8, true);
  const eye: EyeOptions = { range: 6, facing: 0.5, fov: 2, tolerance: 0.01 };
  const reused = cave.view([10.5, 8.5], eye, new View());
  show(reused.area, (reused.triangles() satisfies Float32Array).length % 6, reused.cells(16, 12).join(""));
  show(thrown(() => scene.view([0, 0], { range: -1 })), thrown(() => scene.removeWall(0)));
}

function life(walls: Grid): void {
  const options: UniverseOptions = { rule: "HighLife", engine: "hash", memory: 2 ** 26 };
  const sources: PatternSource[] = ["R-pentomino", new TextEncoder().encode("b2o$2o$bo!"), walls];
  for (const source of sources) {
    const universe = new Universe(source, options);
    universe.advance(50n);
    show(universe.rule, universe.generation, universe.population satisfies bigint, universe.bounds satisfies Rect<bigint> | undefined);
  }
  const universe = new Universe();
  universe.stamp("glider", 1, 1n);
  universe.set(6, 0, true);
  const window: UniverseWindow = { x: -1, y: -1n, width: 8, height: 5, zoom: 0 };
  show(universe.get(6, 0), universe.window(window).join(""), universe.advanceWithin(1, 1e9), Universe.library().includes("Acorn"));
  show(universe.toRle(), universe.toPlaintext(), new Universe(universe.toMacrocell()).population);
  show(thrown(() => new Universe("glider", { rule: "B9" })), thrown(() => universe.advance(-1)));
  const handle: Handle = universe;
  handle.free();
  handle[Symbol.dispose]();
}

await init();
const cave = caves();
terrain();
sight(cave.walls);
life(cave.walls);
cave.free();
