// Types for the page's scripts: the globals of miniquad's gl.js (which `cargo xtask web` copies from
// the crate), and the messages exchanged with the WebAssembly app.
declare const importObject: { env: WebAssembly.ModuleImports };
declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: WebAssembly.Exports;
declare function into_sapp_keycode(code: string): number | undefined;

/** A widget or a piece of displayed state that the app has drawn on the canvas. */
interface Control {
  id: string;
  /** Left, top, width and height, in CSS pixels. */
  box: [number, number, number, number];
  visible: boolean;
  value: string;
  /** The label of a text field, or null for any other control. */
  label: string | null;
  /** What a button asks of the browser, if that needs the user's gesture, and whether Enter would press it. */
  gesture: "open" | "paste" | "copy" | null;
  focused: boolean;
}

/** A message between the page and the app. The other side is src/platform/web.rs. */
interface Message {
  kind: string;
  name?: string;
  text?: string;
  query?: string;
  fragment?: string;
  seen?: boolean;
  reducesMotion?: boolean;
  locale?: string;
  address?: string;
  save?: string | null;
  controls?: Control[];
  factor?: number;
  /** The most pixels along a side of a picture that is to be decoded, or the width of one that has been. */
  side?: number;
}

/** Safari's events for a pinch. */
interface HTMLElementEventMap {
  gesturestart: Event;
  gesturechange: Event & { scale: number };
}

interface Window {
  /** Lists the controls of the next frame. The browser tests find them this way. */
  inspectCavelight: () => Promise<Control[]>;
}
