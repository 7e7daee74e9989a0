/// <reference lib="esnext.disposable" preserve="true" />

import load from "./bindings.js";

let loading: Promise<unknown> | undefined;
let isLoaded = false;

/** Bundlers must not see these names, or they would try to bundle them for the browser. */
const [NODE_FILES, NODE_URLS] = ["node:fs/promises", "node:url"];

async function workingFolder(): Promise<URL> {
  return (await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_URLS)).pathToFileURL("./");
}

async function bytesAt(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:" && "process" in globalThis) {
    const files = await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_FILES);
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cavelight could not load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Loads the WebAssembly. Wait for it once on each thread; later calls do nothing.
 * @param source The URL of `cavelight.wasm` or its bytes, if it is not beside this module.
 */
export async function init(source?: string | URL | BufferSource | WebAssembly.Module): Promise<void> {
  const start = async () => {
    const given = source ?? new URL("./cavelight.wasm", import.meta.url);
    const isUrl = typeof given === "string" || given instanceof URL;
    await load({ module_or_path: isUrl ? await bytesAt(new URL(given, globalThis.location?.href ?? (await workingFolder()))) : given });
    isLoaded = true;
  };
  try {
    await (loading ??= start());
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** @internal */
export function checkLoaded(): void {
  if (!isLoaded) throw new Error("cavelight is not loaded: `await init()` first");
}

/** @internal */
export interface Raw {
  free(): void;
}

/**
 * Calls `action` with `raw`, and then frees that.
 * @internal
 */
export function borrow<R extends Raw, T>(raw: R, action: (raw: R) => T): T {
  try {
    return action(raw);
  } finally {
    raw.free();
  }
}

/**
 * Something that holds WebAssembly memory. The garbage collector frees that in the end;
 * `free()` or `using` does so at once.
 */
export abstract class Handle {
  #raw: Raw | undefined;
  readonly #name: string;

  /** @internal */
  protected constructor(name: string, raw: Raw) {
    this.#name = name;
    this.#raw = raw;
  }

  /** @internal */
  protected get live(): Raw {
    if (!this.#raw) throw new Error(`this ${this.#name} has been freed`);
    return this.#raw;
  }

  /** Frees its memory. It may be freed again, and any other use then throws. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }

  /** The same as {@link free}, for `using`. */
  [Symbol.dispose](): void {
    this.free();
  }
}

// Where `using` is compiled for an engine that lacks it, this is the symbol that is looked for.
Object.defineProperty(Handle.prototype, Symbol.for("Symbol.dispose"), {
  value: Handle.prototype[Symbol.dispose],
});
