// Lets a test control the app's frames and clock. It runs in the page, before the page's own scripts.
//
// A test then waits for nothing, and the software renderer fills only the frames that it looks at.

/**
 * @typedef {object} Frames
 * @property {(count: number, milliseconds: number, draw: boolean) => Promise<Control[]>} run
 *   Runs frames that each last `milliseconds`, and returns the controls of the last. Only that one can be drawn.
 * @property {() => number} drawCalls How many draw calls the last frame made, drawn or not.
 */

/** Replaces `Date.now`, timers and animation frames, and defines `window.testFrames`. */
export function takeOverFrames() {
  const DRAW_CALLS = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];
  const realTimeout = window.setTimeout.bind(window);
  let now = Date.UTC(2026, 0, 1);
  /** @type {Map<number, {due: number, callback: () => void}>} */
  const timers = new Map();
  let timerCount = 0;
  /** @type {FrameRequestCallback | undefined} */
  let nextFrame;
  let isDrawing = false;
  let drawCalls = 0;

  /** Makes WebGL's calls that fill pixels do nothing, except while `isDrawing`. */
  function gateDrawing() {
    const gl = document.querySelector("canvas")?.getContext("webgl");
    if (!gl) throw new Error("the app has no WebGL canvas");
    for (const name of [...DRAW_CALLS, "clear"]) {
      const call = Reflect.get(gl, name);
      Reflect.set(gl, name, (/** @type {unknown[]} */ ...values) => {
        if (name !== "clear") drawCalls++;
        if (isDrawing) call.apply(gl, values);
      });
    }
  }

  /** @param {number} milliseconds */
  function runFrame(milliseconds) {
    if (!nextFrame) throw new Error(`the app has stopped: ${document.getElementById("status")?.textContent}`);
    now += milliseconds;
    for (const [id, { due, callback }] of timers) {
      if (due > now) continue;
      timers.delete(id);
      callback();
    }
    const frame = nextFrame;
    nextFrame = undefined;
    drawCalls = 0;
    frame(now);
  }

  /** @type {Frames} */
  const testFrames = {
    async run(count, milliseconds, draw) {
      for (let frame = 1; frame < count; frame++) {
        runFrame(milliseconds);
        await Promise.resolve(); // Lets what the frame has queued run.
      }
      const controls = window.inspectCavelight();
      isDrawing = draw;
      runFrame(milliseconds);
      isDrawing = false;
      return controls;
    },
    drawCalls: () => drawCalls,
  };

  let hasStarted = false;
  Date.now = () => now;
  Object.assign(window, {
    testFrames,
    setTimeout(/** @type {() => void} */ callback, delay = 0) {
      timers.set(++timerCount, { due: now + delay, callback });
      return timerCount;
    },
    clearTimeout: (/** @type {number} */ id) => timers.delete(id),
    requestAnimationFrame(/** @type {FrameRequestCallback} */ callback) {
      nextFrame = callback;
      if (hasStarted) return;
      // The page waits for one frame before it hides its splash.
      hasStarted = true;
      gateDrawing();
      realTimeout(() => runFrame(0));
    },
  });
}
