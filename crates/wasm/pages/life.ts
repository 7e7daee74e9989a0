// An example page: a glider gun runs, and the pointer adds cells.

import { Universe, init } from "cavelight";
import { animate, button, onPointer, output } from "./canvas.js";

const AREA = { x: -6, y: -6, width: 64, height: 40 };
const PER_SECOND = 15;
/** The share of a dead cell's glow that is left after a generation. */
const AFTERGLOW = 0.6;

await init();
let life = new Universe("Gosper glider gun");
/** The part of a generation that is left over from the last frame. */
let due = 0;
const glow = new Float32Array(AREA.width * AREA.height);

button.addEventListener("click", () => {
  life.free();
  life = new Universe("Gosper glider gun");
});
onPointer(AREA.width, ({ x, y }, isDown) => {
  // One cell alone would die at once.
  if (isDown) life.stamp("b2o$2o$bo!", AREA.x + Math.floor(x) - 1, AREA.y + Math.floor(y) - 1);
});

animate(AREA.width, (ctx, seconds) => {
  due += seconds * PER_SECOND;
  life.advance(Math.floor(due));
  due %= 1;
  output.value = `Generation ${life.generation} · ${life.population} alive`;

  ctx.fillStyle = "#120d1c";
  ctx.fillRect(0, 0, AREA.width, AREA.height);
  // Cells are put on whole pixels, so that their edges are sharp.
  const scale = ctx.getTransform().a;
  const snap = (cells: number) => Math.round(cells * scale);
  const gap = Math.ceil(scale / 14);
  ctx.resetTransform();
  life.window(AREA).forEach((alive, index) => {
    glow[index] = alive ? 1 : glow[index] * AFTERGLOW ** (seconds * PER_SECOND);
    if (glow[index] < 0.03) return;
    const [x, y] = [index % AREA.width, Math.floor(index / AREA.width)];
    ctx.fillStyle = alive ? "#3ff0ff" : `rgb(176 72 156 / ${0.7 * glow[index]})`;
    ctx.fillRect(snap(x), snap(y), snap(x + 1) - snap(x) - gap, snap(y + 1) - snap(y) - gap);
  });
});
