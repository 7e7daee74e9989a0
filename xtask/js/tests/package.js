// Tests of the npm package's API. Each export is a test, which takes the loaded module.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";

export function seedsAreNumbersBigintsOrText({ Cave, toSeed }) {
  const rows = (seed) => String(new Cave({ seed }).walls);
  assert.ok(rows(42) === rows(42n) && rows(42) === rows("42") && rows(42) !== rows("dragon"));
  assert.equal(rows(toSeed("dragon")), rows("dragon"));
  const random = new Cave();
  assert.equal(rows(random.seed), String(random.walls));
}

export function aMistakeNamesItsFieldAndTheModuleGoesOn({ Cave, Grid, Universe, Scene, View, Walker, endlessCave }) {
  const [grid, life] = [new Grid(3, 3), new Universe("glider")];
  const scene = new Scene(grid);
  for (const [attempt, type, message] of [
    [() => new Cave({ widht: 9 }), TypeError, /^widht is not an option: there are seed, width/],
    [() => new Cave({ fill: NaN }), RangeError, /^fill is NaN but must be a number from 0 to 1$/],
    [() => new Cave({ width: -5 }), RangeError, /^width is -5/],
    [() => new Cave({ height: 4.5 }), RangeError, /^height is 4.5/],
    [() => new Cave({ steps: "5" }), TypeError, /^steps is "5"/],
    [() => new Cave({ seed: 2 ** 60 }), RangeError, /^seed .* a bigint/],
    [() => new Cave({ seed: -1n }), RangeError, /^seed is -1/],
    [() => new Cave({ pockets: "dig" }), RangeError, /^pockets is "dig" but must be one of "fill"/],
    [() => new Cave({ pins: [{ x: 1, y: 1 }] }), TypeError, /^pins\[0\].wall is undefined/],
    [() => new Cave({ from: grid, width: 9 }), TypeError, /^width cannot be used with from/],
    [() => new Cave({ rule: "B9" }), Error, /rule "B9"/],
    [() => new Cave({ minFloor: 0.99 }), Error, /^minFloor is 0.99/],
    [() => new Cave({ width: 65536, height: 65536 }), Error, /65536×65536/],
    [() => new Cave(42), TypeError, /^options is 42/],
    [() => new Cave(Promise.resolve({})), TypeError, /^options is a Promise/],
    [() => scene.view([1, 1], new View()), TypeError, /^options is a View/],
    [() => new Grid(3n, 3), TypeError, /^width is 3n/],
    [() => new Universe("glidr"), Error, /not in Universe.library/],
    [() => endlessCave({}), TypeError, /^seed is undefined/],
    [() => new Grid(2, 2, [1]), TypeError, /^cells is an array of 1/],
    [() => grid.slide([1, NaN], 0.5, [0, 0]), RangeError, /^center.y is NaN/],
    [() => new Walker({}), TypeError, /^walls is an object but must be a Grid/],
    [() => new Scene({ walls: [[0, 0, 1, Infinity]] }), RangeError, /^walls\[0\]\[3\] is Infinity/],
    [() => scene.view([1, 1], { radius: 3 }), TypeError, /^radius is not an option/],
    [() => scene.view([1, 1], { range: -1 }), RangeError, /^range is -1/],
    [() => scene.removeWall(99), Error, /wall/],
    [() => new Universe("bo$2b?!"), Error, /./],
    [() => new Scene({ walls: new Array(2_000_001) }), RangeError, /at most 2000000 walls/],
    [() => new Scene({ solids: [[new Float64Array(4_000_002)]] }), RangeError, /at most 2000000 walls/],
    [() => String(new Grid(16384, 16384)), RangeError, /256 MiB/],
    [() => new Universe(new Uint8Array(2 ** 28 + 1)), RangeError, /256 MiB/],
    [() => new Grid(2049, 2048).fieldOfView([9, 9]), Error, /4194304 objects/],
    [() => scene.view([1, 1], { tolerance: 1 }), RangeError, /^tolerance is 1/],
    [() => scene.view([1, 1], { fov: 0 }), RangeError, /^fov is 0/],
    [() => scene.view([1, 1], { facing: NaN }), RangeError, /^facing is NaN/],
    [() => scene.view([2e12, 1]), RangeError, /within ±1e12/],
    [() => scene.lineOfSight([1, 1], [2e12, 1]), RangeError, /within ±1e12/],
    [() => scene.rayCast([2e12, 1], [1, 1]), RangeError, /within ±1e12/],
    [() => scene.addWall([0, 0, 2e12, 1]), RangeError, /within ±1e12/],
    [() => new Scene({ walls: [[0, 0, 2e12, 1]] }), RangeError, /within ±1e12/],
    [() => new Scene({ bounds: [0, 0, -1, 1] }), RangeError, /^the bounds/],
    [() => new Walker(grid, { size: 33 }), RangeError, /^size is 33 but must be 1 to 32/],
    [() => grid.slide([1, 1], 33, [0, 0]), RangeError, /^radius is 33/],
    [() => grid.autotile(20), RangeError, /^tiles is 20/],
    [() => new Grid(0, 3), RangeError, /^width is 0 but must be a whole number from 1 to 65536/],
    [() => Grid.random({ width: 3, height: 3, density: 2 }), RangeError, /^density is 2/],
    [() => Grid.parse(""), Error, /empty/],
    [() => life.advance(-1), RangeError, /^generations is -1/],
  ]) {
    assert.throws(attempt, (error) => error.constructor === type && message.test(error.message), String(attempt));
  }
  life.advance(4);
  assert.deepEqual([life.population, scene.view([1, 1]).area], [5n, 9]);
}

export function anErrorCarriesItsKindAndOption({ Cave, Grid, Scene }) {
  const scene = new Scene(new Grid(3, 3));
  for (const [attempt, kind, option] of [
    [() => new Cave({ minFloor: 2 }), "invalid", "minFloor"],
    [() => new Cave({ minFloor: 0.99 }), "infeasible", "minFloor"],
    [() => new Cave({ widht: 9 }), "invalid", "widht"],
    [() => new Scene({ walls: [[0, 0, 1, "1"]] }), "invalid", "walls"],
    [() => scene.view([1, 1], { range: -1 }), "invalid", "range"],
    [() => scene.rayCast([1, 1], [2e12, 1]), "invalid", "through"],
    [() => scene.removeWall(99), "invalid", undefined],
    [() => String(new Grid(16384, 16384)), "infeasible", undefined],
  ]) {
    assert.throws(attempt, { kind, option }, String(attempt));
  }
}

export function namesTakeAnyLetterCase({ Cave, Universe }) {
  const rows = (preset, pockets) => String(new Cave({ seed: 1, preset, pockets }).walls);
  assert.equal(rows("Playable", "KEEP"), rows("playable", "keep"));
  assert.equal(new Universe("glider", { engine: "HASH" }).population, 5n);
}

export function theLargestBoundsAreTakenInBothForms({ Scene }) {
  for (const bounds of [[-1e12, -1e12, 2e12, 2e12], { x: -1e12, y: -1e12, width: 2e12, height: 2e12 }]) {
    assert.equal(new Scene({ bounds }).view([0, 0]).area, 4e24);
  }
  assert.throws(() => new Scene({ bounds: [-1e12, -1e12, 3e12, 2e12] }), RangeError);
}

export function arraysStayValidWhenMemoryGrows({ Cave, Grid, Scene }) {
  const cave = new Cave({ seed: 1 });
  const arrays = [cave.walls.cells(), new Scene(cave.walls).view([cave.exit.x + 0.5, cave.exit.y + 0.5]).polygon()];
  const copies = arrays.map((array) => array.slice());
  cave.free();
  new Grid(32768, 32768).free();
  assert.ok(copies[1].length > 0);
  assert.deepEqual(arrays, copies);
}

export function freeingIsSafeToRepeatAndLaterUseSaysSo({ Cave, Universe, Scene }) {
  const [cave, life] = [new Cave(), new Universe()];
  cave[Symbol.dispose]();
  cave.free();
  life[Symbol.for("Symbol.dispose")]();
  assert.throws(() => cave.entrance, /this Cave has been freed/);
  assert.throws(() => new Scene(cave.walls), /this Grid has been freed/);
  assert.throws(() => life.advance(), /this Universe has been freed/);
}

export function cavesHaveStagesPinsAndAStart({ Cave, Grid }) {
  const options = { seed: 3, steps: 1, pins: [{ x: 9, y: 9, room: Grid.parse("###\n#..") }, { x: 20, y: 9, width: 2, wall: true }] };
  const stages = [...Cave.stages(options)];
  assert.deepEqual(stages.map(({ name }) => name), ["noise", "smoothed", "pockets", "tunnels", "done"]);
  const { walls } = new Cave(options);
  assert.deepEqual([stages[4].cells, stages[2].pockets.includes(1)], [walls.cells(), true]);
  assert.deepEqual([String(walls.cropped({ x: 9, y: 9, width: 3, height: 2 })), walls.get(21, 9)], ["###\n#..\n", true]);
  assert.equal(String(new Cave({ from: new Grid(4, 3), steps: 0 }).walls), "####\n#..#\n####\n");
}

export function terrain({ Grid, Walker }) {
  const grid = Grid.parse("######\n#.#.##\n#...#.\n######");
  assert.deepEqual(new Grid(6, 4, Array.from(grid.cells(), Boolean)).cells(), grid.cells());
  assert.deepEqual([grid.count(), grid.get(-1, 0), [...grid.regions().sizes], grid.regions().labels[17]], [18, undefined, [5, 1], 1]);
  assert.deepEqual(grid.outlines().map(({ hole, points }) => [hole, points.length]), [[false, 16], [true, 16]]);
  assert.notDeepEqual(grid.outlines({ smooth: true }), grid.outlines());
  assert.equal(grid.rectangles().reduce((sum, { width, height }) => sum + width * height, 0), 18);
  assert.deepEqual([grid.autotile(16)[8], grid.autotile(47)[8], grid.autotile(47)[7]], [1, 1, -1]);
  const { x, y, met } = grid.slide({ x: 1.5, y: 2.5 }, 0.5, [9, 1]);
  assert.ok(met && Math.hypot(x - 3.5, y - 2.5) < 1e-6);
  assert.equal(grid.fieldOfView([1, 1], { range: 1 }).length, 5);
  const walker = new Walker(grid);
  assert.deepEqual([walker.distances([[1, 1]])[9], walker.distances([])[9], walker.fits([2, 1])], [4, -1, false]);
  assert.deepEqual([walker.path([1, 1], [1, 2]), walker.path([1, 1], [5, 2])], [[{ x: 1, y: 1 }, { x: 1, y: 2 }], undefined]);
}

export function sight({ Grid, Scene, View }) {
  const square = (low, high) => [[low, low], [high, low], [high, high], [low, high]];
  const scene = new Scene({ bounds: { x: 0, y: 0, width: 10, height: 10 }, walls: [[5, 0, 5, 10]], solids: [[square(0, 3), square(1, 2)], square(8, 9)] });
  const view = new View();
  assert.equal(scene.view([1.5, 1.5], {}, view), view);
  assert.deepEqual([view.area, view.triangles().length, view.contains([1.2, 1.9]), [...view.cells(2, 2)]], [1, 24, true, [0, 0, 0, 1]]);
  assert.equal(scene.view([8.5, 8.5]).area, 0);
  scene.moveWall(0, [7, 0, 7, 10]);
  const { normal, ...hit } = scene.rayCast([1, 5], [2, 5]);
  assert.deepEqual([hit, normal.x], [{ x: 7, y: 5, distance: 6, wall: 0 }, -1]);
  scene.setOpen(0, true);
  assert.ok(scene.lineOfSight([1, 5], [9, 5]));
  const rock = Grid.parse("####\n#..#\n####");
  assert.equal(new Scene({ solids: [rock.outlines().map(({ points }) => points)] }).view([1.5, 1.5]).area, 2);
  const dug = new Scene(Grid.parse(".#"));
  dug.setCell(1, 0, false);
  assert.equal(dug.view([0.5, 0.5]).area, 2);
}

export function patternBytesInAnyEncodingKeepTheirCells({ Universe }) {
  const text = "#N 용 上\nx = 3,\u00a0y = 3\nbo$2bo$\u00a03o!";
  const expected = new Universe(text);
  const marked = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [Buffer.from(`\ufeff${text}`), marked, Buffer.from(marked).swap16()]) {
    assert.equal(new Universe(bytes).toRle(), expected.toRle());
  }
  const unmarked = Buffer.from(text, "utf16le");
  for (const bytes of [unmarked, Buffer.from(unmarked).swap16(), Buffer.from(text.replace("용 上", "é"), "latin1")]) {
    const life = new Universe(bytes, { engine: "HASH" });
    assert.deepEqual(life.window(life.bounds), expected.window(expected.bounds));
  }
}

export function life({ Grid, Universe }) {
  const life = new Universe(new TextEncoder().encode("b2o$2o$bo!"));
  for (let left = 1103n; left > 0n; ) left -= life.advanceWithin(left, 1e5);
  assert.deepEqual([life.generation, life.population, life.bounds], [1103n, 116n, { x: -240n, y: -258n, width: 501n, height: 525n }]);
  assert.equal(new Universe(life.toMacrocell()).toRle(), life.toRle());
  assert.equal(new Universe(life.toPlaintext()).toRle(), life.toRle());
  for (const x of [10, 40]) {
    const grid = new Grid(64, 48);
    grid.set(x, 5);
    const board = new Universe(grid, { rule: "B3/S23:T64,48" });
    assert.deepEqual([board.bounds.x, board.bounds.y, ...board.window(board.bounds)], [BigInt(x - 32), -19n, 1]);
  }
  const empty = new Universe();
  empty.stamp("block", 2n ** 60n, 0);
  empty.set(2n ** 60n, 1, false);
  assert.deepEqual([...empty.window({ x: 2n ** 60n, y: 0, width: 2, height: 2 }), empty.get(0, 0), empty.rule], [1, 1, 0, 1, false, "B3/S23"]);
  assert.ok(Universe.library().every((name) => new Universe(name).population > 0n));
}
