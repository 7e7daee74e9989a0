// The plain values that every part of the package shares: points, rectangles and seeds.

import { seed_from_text } from "./bindings.js";
import * as check from "./check.js";
import { checkLoaded, checkRoom } from "./module.js";

/** A position, or with whole numbers a cell. */
export interface Point {
  /** To the right of the origin. */
  x: number;
  /** Below the origin. */
  y: number;
}

/** Anything with `x` and `y`, or a pair. */
export type PointLike = Readonly<Point> | readonly [x: number, y: number];

/** A rectangle, from its top-left corner. */
export interface Rect<T = number> {
  /** Its left side. */
  x: T;
  /** Its top side. */
  y: T;
  /** Its extent to the right. */
  width: T;
  /** Its extent downward. */
  height: T;
}

/** A whole number from 0 to 2^64 − 1, or any text. `42`, `42n` and `"42"` are the same seed. */
export type Seed = number | bigint | string;

/** The middle of a cell. */
export function center(cell: PointLike): Point {
  const [x, y] = check.cell(cell, "cell");
  return { x: x + 0.5, y: y + 0.5 };
}

/** The number that a seed stands for, as in Rust, C and the command line. */
export function toSeed(seed: Seed): bigint {
  checkLoaded();
  return typeof seed === "string" ? seed_from_text(seed) : check.uint64(seed, "seed");
}

/** @internal */
export const seed: check.Check<bigint> = (value) => toSeed(value as Seed);

/** @internal */
export function randomSeed(): bigint {
  // Nine digits are easy to read out and to type.
  return BigInt(Math.floor(Math.random() * 1e9));
}

/**
 * The points of x, y, x, y and so on.
 * @internal
 */
export function pointsOf(flat: ArrayLike<number>): Point[] {
  return Array.from({ length: flat.length / 2 }, (_, index) => ({ x: flat[2 * index], y: flat[2 * index + 1] }));
}

/**
 * Checks a list of cells, and returns it as x, y, x, y and so on.
 * @internal
 */
export const flatCells: check.Check<Int32Array> = (value, name) => {
  const flat = new Int32Array(check.list(check.cell)(value, name).flat());
  checkRoom(flat);
  return flat;
};
