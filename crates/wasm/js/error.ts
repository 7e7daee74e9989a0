// The errors that the package throws. Each carries its kind, and the option at fault, as data.

/**
 * Why a call failed: a value is wrong, the values are right but cannot be met (a cave with no floor,
 * say), or memory ran out.
 */
export type ErrorKind = "invalid" | "infeasible" | "outOfMemory";

/** What the package throws: a `TypeError`, a `RangeError` or a plain `Error`, with two more properties. */
export interface CavelightError extends Error {
  /** Why the call failed. */
  kind: ErrorKind;
  /** The option or argument at fault, such as `"minFloor"`, if it is one alone. */
  option: string | undefined;
}

const CLASSES = { Error, RangeError, TypeError };

/**
 * Makes an error of the core. The WebAssembly calls this.
 * @internal
 */
export function coreError(className: keyof typeof CLASSES, message: string, kind: ErrorKind, option?: string): CavelightError {
  const error = new CLASSES[className](message);
  return Object.assign(error, { kind, option });
}

/**
 * Marks `error` as the caller's mistake.
 * @param path Where the wrong value is, such as `walls[0][3]`. Its first name is the option.
 * @internal
 */
export function invalid(error: Error, path?: string): CavelightError {
  return Object.assign(error, { kind: "invalid" as const, option: path?.split(/[.[]/)[0] });
}
