// Caves: their options, their stages, and the endless cave. This checks types, and the core checks ranges.

import { type RawCave, type RawGenerator, RawRecipe, RawScatter } from "./bindings.js";
import * as check from "./check.js";
import { Grid, grid } from "./grid.js";
import { Handle, borrow } from "./module.js";
import { type Point, type PointLike, type Seed, flatCells, pointsOf, randomSeed, seed } from "./values.js";

/** Cells that no stage changes: a rectangle that is 1×1 by default, or a designed room. */
export type Pin =
  | { x: number; y: number; width?: number; height?: number; wall: boolean }
  | { x: number; y: number; room: Grid };

/** What a cave with a border and an endless one have in common. */
interface NoiseOptions {
  /** The number of columns. 72 by default. */
  width?: number;
  /** The number of rows. 45 by default. */
  height?: number;
  /** The chance that a cell starts as wall: 0.38 is open and 0.56 narrow. 0.47 by default. */
  fill?: number;
  /** How many times the noise is smoothed, up to 1,000. 5 by default. */
  steps?: number;
  /** The rule that smooths it. `"B5678/S45678"` by default. */
  rule?: string;
  /** Cells that no stage changes. Where they overlap, the later one counts. */
  pins?: readonly Pin[];
}

/** The recipe for a cave. Where two defaults are given, they are those of `classic` and `playable`. */
export interface CaveOptions extends NoiseOptions {
  /** Random by default. The same seed and options give the same cave everywhere. */
  seed?: Seed;
  /** The defaults: `"classic"` makes pictures, and `"playable"` levels. */
  preset?: "classic" | "playable";
  /** A grid to start from, in place of noise and of `width`, `height` and `fill`. */
  from?: Grid;
  /** What becomes of floor that is cut off. `"fill"`, or `"tunnel"`. */
  pockets?: "fill" | "tunnel" | "keep";
  /** A body of this size, up to 32, can reach and cover all the floor. 1, or 2. */
  passage?: number;
  /** Chambers of fewer cells are filled. 0, or 12. */
  minChamber?: number;
  /** Islands of rock of fewer cells are cleared. 0, or 6. */
  minIsland?: number;
  /** How many short cuts are dug, from 0 to 1. 0, or 0.5. */
  loops?: number;
  /** The cave is drawn again, with a lower fill, until this share is floor. 0, or 0.3. */
  minFloor?: number;
}

/** A window on an endless cave. */
export interface EndlessOptions extends NoiseOptions {
  /** Windows of one seed fit together. */
  seed: Seed;
  /** Its first column. 0 by default. */
  x?: number | bigint;
  /** Its first row. 0 by default. */
  y?: number | bigint;
}

/** What {@link Cave.scatter} is to place. */
export interface ScatterOptions {
  /** The most items. There are fewer only if no further cell fits. */
  count: number;
  /** The cave's own by default. */
  seed?: Seed;
  /** The least straight distance between items, and to those in `avoid`. */
  spacing?: number;
  /** The fewest steps from the entrance. */
  minDistance?: number;
  /** The most steps from the entrance. */
  maxDistance?: number;
  /** The kind of floor. `"any"` by default. */
  spot?: "any" | "open" | "by-wall" | "under-rock" | "dead-end";
  /** Cells to keep away from, such as other items. */
  avoid?: readonly PointLike[];
}

/** A cave part of the way through its making. */
export interface CaveStage {
  /** What has just been done. */
  name: "noise" | "smoothed" | "tidied" | "pockets" | "widened" | "tunnels" | "loops" | "done";
  /** From 1. Each attempt starts again from noise. */
  attempt: number;
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
  /** 1 for wall and 0 for floor, in row order. */
  cells: Uint8Array;
  /** At `"pockets"`, 1 for the floor that is about to be filled. */
  pockets: Uint8Array | undefined;
}

const place = { x: check.int32, y: check.int32 };
const roomPin = check.fields({ ...place, room: grid }, "x", "y", "room");
const areaPin = check.fields({ ...place, width: check.side, height: check.side, wall: check.boolean }, "x", "y", "wall");
const pin = (value: unknown, name: string) => ("room" in Object(value) ? roomPin(value, name) : areaPin(value, name));

/** The options that pass to the core by name. */
const settings = {
  width: check.anyNumber,
  height: check.anyNumber,
  fill: check.anyNumber,
  steps: check.anyNumber,
  rule: check.text,
  pockets: check.text,
  passage: check.anyNumber,
  minChamber: check.anyNumber,
  minIsland: check.anyNumber,
  loops: check.anyNumber,
  minFloor: check.anyNumber,
};
const common = { seed, ...settings, pins: check.list(pin) };
const endlessOptions = check.fields({ ...common, x: check.int64, y: check.int64 }, "seed");
const caveOptions = check.fields({ ...common, preset: check.text, from: grid });
const scatterOptions = check.fields(
  {
    count: check.anyNumber,
    seed,
    spacing: check.anyNumber,
    minDistance: check.anyNumber,
    maxDistance: check.anyNumber,
    spot: check.text,
    avoid: flatCells,
  },
  "count",
);

function setAll(raw: RawRecipe | RawScatter, values: object): void {
  for (const [key, value] of Object.entries(values)) {
    if (value !== undefined) raw.set(key, value);
  }
}

function recipeOf(options: Partial<ReturnType<typeof caveOptions>> & { seed: bigint }): RawRecipe {
  const { seed, preset, from, pins = [], ...values } = options;
  const recipe = RawRecipe.of(seed, preset);
  try {
    setAll(recipe, values);
    for (const pin of pins) {
      if ("room" in pin) recipe.pin_room(pin.room, pin.x, pin.y);
      else recipe.pin(pin.wall, pin.x, pin.y, pin.width ?? 1, pin.height ?? 1);
    }
    if (from) recipe.start_from(from);
    return recipe;
  } catch (error) {
    recipe.free();
    throw error;
  }
}

function* play(generator: RawGenerator): Generator<CaveStage, void> {
  try {
    do {
      yield {
        name: generator.stage() as CaveStage["name"],
        attempt: generator.attempt(),
        width: generator.width(),
        height: generator.height(),
        cells: generator.cells(),
        pockets: generator.pockets(),
      };
    } while (generator.advance());
  } finally {
    generator.free();
  }
}

/**
 * A finished cave. It has a border of wall, some floor, an entrance and an exit.
 * @example
 * const cave = new Cave({ seed: "dragon", preset: "playable" });
 * const gems = cave.scatter({ count: 5, spacing: 8 });
 */
export class Cave extends Handle {
  /** Its seed, to make it again. */
  readonly seed: bigint;
  /** The rock, which is freed with the cave. Changing it moves neither the ends nor the items. */
  readonly walls: Grid;
  /** The number of the attempt that met `minFloor` and the pins, from 1. */
  readonly attempt: number;

  /** @throws If an option is wrong, or cannot be met. The message names it. */
  constructor(options?: CaveOptions) {
    const checked = caveOptions(options, "options");
    const seed = checked.seed ?? randomSeed();
    super("Cave", recipeOf({ ...checked, seed }).into_generator().finish());
    this.seed = seed;
    this.walls = new Grid(this.#raw.walls());
    this.attempt = this.#raw.attempt();
  }

  /** Makes the same cave one stage at a time, so that each can be drawn. */
  static stages(options?: CaveOptions): Generator<CaveStage, void> {
    const checked = caveOptions(options, "options");
    const seed = checked.seed ?? randomSeed();
    return play(recipeOf({ ...checked, seed }).into_generator());
  }

  get #raw(): RawCave {
    return this.live as RawCave;
  }

  /** A cell at one end of the cave, where a body as wide as the passage fits. */
  get entrance(): Point {
    return pointsOf(this.#raw.ends())[0];
  }

  /** The cell that takes that body the most steps from the entrance. */
  get exit(): Point {
    return pointsOf(this.#raw.ends())[1];
  }

  /** Chooses cells for items. None is the entrance or the exit. */
  scatter(options: ScatterOptions): Point[] {
    const { seed = this.seed, avoid = new Int32Array(), ...values } = scatterOptions(options, "options");
    if (values.maxDistance === Infinity) values.maxDistance = undefined;
    return borrow(RawScatter.avoiding(avoid), (scatter) => {
      setAll(scatter, values);
      return pointsOf(this.#raw.scatter(seed, scatter));
    });
  }

  /** Frees its memory, and that of {@link walls}. */
  override free(): void {
    super.free();
    this.walls.free();
  }
}

/**
 * Makes the walls of a window on a cave that has no border. A cell is the same in every window that shows
 * it. Pockets are kept, and nothing is dug.
 */
export function endlessCave(options: EndlessOptions): Grid {
  const { x = 0n, y = 0n, ...checked } = endlessOptions(options, "options");
  return new Grid(recipeOf(checked).into_window(x, y));
}
