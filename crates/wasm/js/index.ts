/**
 * Cellular-automata caves, 2D sight and Conway's Life. Call {@link init} once before anything else.
 *
 * x grows right and y down, and cell (x, y) covers the unit square from that corner. Angles are
 * radians: 0 is right, and they grow downward. Every array that is returned is a copy of your own.
 * @module
 */

export { Cave, endlessCave } from "./cave.js";
export type { CaveOptions, CaveStage, EndlessOptions, Pin, ScatterOptions } from "./cave.js";
export type { CavelightError, ErrorKind } from "./error.js";
export { Grid } from "./grid.js";
export type { CellEyeOptions, Outline, Regions } from "./grid.js";
export { Universe } from "./life.js";
export type { UniverseOptions, UniverseWindow, PatternSource } from "./life.js";
export { init } from "./module.js";
export type { Handle } from "./module.js";
export { Scene, View } from "./sight.js";
export type { EyeOptions, Hit, Ring, SceneOptions, Wall } from "./sight.js";
export { center, toSeed } from "./values.js";
export type { Point, PointLike, Rect, Seed } from "./values.js";
export { Walker } from "./walker.js";
