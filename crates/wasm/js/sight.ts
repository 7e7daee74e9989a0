// 2D visibility. A `Scene` holds walls, and a `View` is the polygon that is visible from a point (an
// eye).

import { RawScene, RawView } from "./bindings.js";
import * as check from "./check.js";
import { invalid } from "./error.js";
import { Grid } from "./grid.js";
import { Handle, checkLoaded, checkRoom } from "./module.js";
import type { Point, PointLike, Rect } from "./values.js";

/** The two ends of a wall. */
export type Wall = readonly [x1: number, y1: number, x2: number, y2: number];

/** The corners of a closed shape: a list of them, or flat as in an outline. */
export type Ring = readonly PointLike[] | Float64Array;

/** Walls and solids. Coordinates are within ±10^12. */
export interface SceneOptions {
  /** Nothing is seen outside these. By default, the box round the walls and solids. */
  bounds?: Readonly<Rect> | readonly [x: number, y: number, width: number, height: number];
  /** They block from both sides, and may cross, overlap and touch. Each one's id is its index. */
  walls?: readonly Wall[];
  /** Filled shapes: each a ring of points, or a list of rings that are filled even-odd. */
  solids?: readonly (Ring | readonly Ring[])[];
}

/** How an eye looks about. */
export interface EyeOptions {
  /** How far it sees. There is no limit by default. */
  range?: number;
  /** The middle of its cone, in radians. 0 by default. */
  facing?: number;
  /** The full width of its cone, in radians. A whole turn by default. */
  fov?: number;
  /** How far the chords of an arc may fall short, as a share of the range. 0.001 by default. */
  tolerance?: number;
}

/** Where a ray stops. */
export interface Hit extends Point {
  /** How far it went. */
  distance: number;
  /** The unit vector out of the wall, on the side that the ray came from. */
  normal: Point;
  /** The wall's id, or `undefined` at the bare bounds. The side of a solid or of rock cannot be moved, opened or removed. */
  wall: number | undefined;
}

type Corners = [number, number][];

const fourNumbers = check.list(check.finite, 4) as check.Check<[number, number, number, number]>;
const rect = check.fields({ x: check.finite, y: check.finite, width: check.finite, height: check.finite }, "x", "y", "width", "height");

const bounds: check.Check<number[]> = (value, name) => {
  if (check.isList(value)) return fourNumbers(value, name);
  const { x, y, width, height } = rect(value, name);
  return [x, y, width, height];
};

const ring: check.Check<Corners> = (value, name) => {
  const corners = value instanceof Float64Array ? pairsOf(value) : value;
  return check.list(check.point)(corners, name);
};

/** If the length is odd, the last pair is short, and is refused as a point. */
function pairsOf(flat: Float64Array): Float64Array[] {
  return Array.from({ length: Math.ceil(flat.length / 2) }, (_, index) => flat.subarray(2 * index, 2 * index + 2));
}

/** Whether the first item of a solid is a ring, rather than a point. */
function isRing(first: unknown): boolean {
  return first instanceof Float64Array || (check.isList(first) && typeof first[0] !== "number");
}

const solid: check.Check<Corners[]> = (value, name) => {
  const hasRings = check.isList(value) && isRing(value[0]);
  return hasRings ? check.list(ring)(value, name) : [ring(value, name)];
};

const sceneOptions = check.fields({ bounds, walls: check.list(fourNumbers), solids: check.list(solid) });
const eyeOptions = check.fields({ range: check.anyNumber, facing: check.anyNumber, fov: check.anyNumber, tolerance: check.anyNumber });

/** Solids, rings and corners: how deep lists may be nested in the option `solids`. */
const SOLID_DEPTH = 3;

/** How many corners are in `part` of the option `solids`, which has not been checked. */
function countCorners(part: unknown, depth: number): number {
  if (!check.isList(part)) return 1;
  const isCoordinates = !Array.isArray(part) || depth === 0 || typeof part[0] === "number";
  if (isCoordinates) return Math.floor(part.length / 2);
  return part.reduce((sum: number, each) => sum + countCorners(each, depth - 1), 0);
}

/** How many walls are in options that have not been checked. */
function countWalls(options: SceneOptions | undefined): number {
  const walls = check.isList(options?.walls) ? options.walls.length : 0;
  const sides = options?.solids ? countCorners(options.solids, SOLID_DEPTH) : 0;
  return walls + sides;
}

function build(options: SceneOptions | undefined): RawScene {
  checkLoaded();
  // Checking each of too many walls would be slow, and might not fit in memory.
  RawScene.check_wall_count(countWalls(options));
  const { bounds = [], walls = [], solids = [] } = sceneOptions(options, "options");
  if (bounds.length + walls.length + solids.length === 0) throw invalid(new TypeError("a scene needs bounds, walls or solids"));

  const rings = [];
  for (const solid of solids) {
    for (const [index, ring] of solid.entries()) rings.push(Number(index > 0), 2 * ring.length);
  }
  const flatBounds = new Float64Array(bounds);
  const flatWalls = new Float64Array(walls.flat());
  const flatRings = new Uint32Array(rings);
  const flatCorners = new Float64Array(solids.flat(SOLID_DEPTH));
  checkRoom(flatBounds, flatWalls, flatRings, flatCorners);
  return RawScene.of(flatBounds, flatWalls, flatRings, flatCorners);
}

/**
 * Walls within bounds, ready to be looked into. Every answer is exact: no light slips between walls
 * that touch.
 * @example
 * const view = new Scene(cave.walls).view(center(cave.entrance), { range: 12 });
 */
export class Scene extends Handle {
  /** From walls and solids, or from a grid's rock with each cell a unit square. */
  constructor(source: SceneOptions | Grid) {
    super("Scene", source instanceof Grid ? RawScene.from_grid(source.raw) : build(source));
  }

  get #raw(): RawScene {
    return this.live as RawScene;
  }

  /**
   * What is seen from a point. From inside rock or out of bounds, that is nothing.
   * @param into A view to overwrite and return. Give one if you look every frame.
   */
  view(eye: PointLike, options?: EyeOptions, into: View = new View()): View {
    const { range, facing, fov, tolerance } = eyeOptions(options, "options");
    const [x, y] = check.point(eye, "eye");
    if (!(into instanceof View)) check.refuse(into, "into", "a View");
    into.raw.look(this.#raw, x, y, range, facing, fov, tolerance);
    return into;
  }

  /** Whether two points see each other. */
  lineOfSight(from: PointLike, to: PointLike): boolean {
    return this.#raw.line_of_sight(...check.point(from, "from"), ...check.point(to, "to"));
  }

  /** Where the ray from one point through another stops, or `undefined` if it has no direction, or starts in rock or out of bounds. */
  rayCast(from: PointLike, through: PointLike): Hit | undefined {
    const hit = this.#raw.ray_cast(...check.point(from, "from"), ...check.point(through, "through"));
    if (!hit) return undefined;
    const [x, y, distance, normalX, normalY, wall] = hit;
    return { x, y, distance, normal: { x: normalX, y: normalY }, wall: wall < 0 ? undefined : wall };
  }

  /** Adds a wall, and returns its id. */
  addWall(wall: Wall): number {
    return this.#raw.add_wall(...fourNumbers(wall, "wall"));
  }

  /** Moves a wall. This is cheap enough to do every frame. */
  moveWall(id: number, to: Wall): void {
    this.#raw.move_wall(check.uint32(id, "id"), ...fourNumbers(to, "to"));
  }

  /** Opens a wall like a door, so that it blocks nothing, or shuts it again. */
  setOpen(id: number, open: boolean): void {
    this.#raw.set_open(check.uint32(id, "id"), check.boolean(open, "open"));
  }

  /** Removes a wall. Its id then names no other. */
  removeWall(id: number): void {
    this.#raw.remove_wall(check.uint32(id, "id"));
  }

  /** Fills a cell with rock or digs it out, in a scene that was made from a grid. That grid is not changed. */
  setCell(x: number, y: number, rock: boolean): void {
    this.#raw.set_cell(check.int32(x, "x"), check.int32(y, "y"), check.boolean(rock, "rock"));
  }
}

/** What an eye sees in a {@link Scene}. It outlives the scene, and does not follow changes to it. */
export class View extends Handle {
  /** An empty view, for {@link Scene.view} to overwrite. */
  constructor() {
    checkLoaded();
    super("View", RawView.empty());
  }

  /** @internal */
  get raw(): RawView {
    return this.live as RawView;
  }

  /** The area of the polygon. */
  get area(): number {
    return this.raw.area();
  }

  /** Its outline as x, y, x, y and so on, by increasing angle. Arcs are chords. */
  polygon(): Float64Array {
    return this.raw.polygon();
  }

  /** The polygon as a fan, for a vertex buffer: six numbers a triangle, of which the eye is first. */
  triangles(): Float32Array {
    return this.raw.triangles();
  }

  /** Whether a point is seen. This uses the range's true circle. */
  contains(point: PointLike): boolean {
    return this.raw.contains(...check.point(point, "point"));
  }

  /** 1 for each cell of a grid of this size whose centre is seen, and 0 for the rest, in row order. */
  cells(width: number, height: number): Uint8Array {
    return this.raw.cells(check.side(width, "width"), check.side(height, "height"));
  }
}
