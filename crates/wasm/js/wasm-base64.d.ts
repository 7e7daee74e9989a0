// `cargo xtask npm` writes `wasm-base64.js`, which holds `cavelight.wasm` in Base64.

declare const WASM_BASE64: string;
export default WASM_BASE64;
