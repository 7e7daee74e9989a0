// Tells the app the state of the gamepads that have the standard layout. All of them act as one.

/** A page that is served without TLS, or framed without leave, has none. */
function gamepads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
  } catch {
    return [];
  }
}

/** The functions that the app imports. */
export const gamepadImports = {
  page_gamepad_buttons() {
    const down = gamepads().flatMap((pad) => pad.buttons.map((button, index) => (button.pressed ? 1 << index : 0)));
    return down.reduce((all, bit) => all | bit, 0);
  },
  page_gamepad_axis: (/** @type {number} */ axis) => gamepads().reduce((sum, pad) => sum + (pad.axes[axis] ?? 0), 0),
};
