// The package's entry under the export condition `development`, which has the WebAssembly inside it.
//
// A development server may move a package's scripts and leave its other files behind: Vite 6 and 7
// do, as they pre-bundle dependencies. Production builds use `index.js`, and emit the file.

import type { init as initFromFile } from "./index.js";
import { loadOnce } from "./module.js";
import WASM_BASE64 from "./wasm-base64.js";

export * from "./index.js";

async function embeddedWasm(): Promise<BufferSource> {
  const text = atob(WASM_BASE64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** Takes the place of the `init` in `index.js`. */
export const init: typeof initFromFile = (source) => loadOnce(source, embeddedWasm);
