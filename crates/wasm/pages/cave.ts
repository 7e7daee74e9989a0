// An example page: a cave forms, one stage at a time.

import { Cave, type CaveStage, Grid, center, init } from "cavelight";
import { animate, button, disc, output, pathOf } from "./canvas.js";

const WIDTH = 72;
const HEIGHT = 45;
const STAGE_SECONDS = 0.55;
const CAPTIONS: Record<CaveStage["name"], string> = {
  noise: "Random walls",
  smoothed: "Smoothing",
  tidied: "Removing specks",
  pockets: "Filling pockets",
  widened: "Widening passages",
  tunnels: "Digging tunnels",
  loops: "Digging short cuts",
  done: "Finished",
};

await init();

/** The smoothed outline of a stage's floor. */
function floorOf({ width, height, cells }: CaveStage): Path2D {
  const grid = new Grid(width, height, cells);
  const [, ...inner] = grid.outlines({ smooth: true }); // The first runs round the outside.
  grid.free();
  return pathOf(...inner.map((outline) => outline.points));
}

function grow(seed: string) {
  const options = { seed, preset: "playable", fill: 0.51 } as const;
  const stages = Array.from(Cave.stages(options), (stage) => ({ name: stage.name, floor: floorOf(stage) }));
  const cave = new Cave(options);
  const gems = cave.scatter({ count: 10, spacing: 7, spot: "under-rock" });
  const { entrance, exit } = cave;
  cave.free();
  return { seed, stages, gems, entrance, exit, age: 0 };
}

const newSeed = () => String(Math.floor(Math.random() * 1e6));
let cave = grow(new URLSearchParams(location.search).get("seed") ?? newSeed());
button.addEventListener("click", () => (cave = grow(newSeed())));

animate(WIDTH, (ctx, seconds) => {
  cave.age += seconds;
  const { name, floor } = cave.stages[Math.min(Math.floor(cave.age / STAGE_SECONDS), cave.stages.length - 1)];
  output.value = `${CAPTIONS[name]} · seed ${cave.seed}`;

  ctx.fillStyle = "#2e2436";
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  Object.assign(ctx, { strokeStyle: "#8a7184", lineWidth: 0.25, lineJoin: "round", fillStyle: "#3d2a2c" });
  ctx.stroke(floor);
  ctx.fill(floor);

  // The sand is drawn a little lower than the floor, which leaves the rock's shadow.
  const sand = ctx.createRadialGradient(WIDTH / 2, HEIGHT / 2, 0, WIDTH / 2, HEIGHT / 2, WIDTH * 0.62);
  sand.addColorStop(0, "#d2a674");
  sand.addColorStop(0.6, "#9a6f4c");
  sand.addColorStop(1, "#5a3d2e");
  ctx.save();
  ctx.clip(floor);
  ctx.translate(0.12, 0.45);
  ctx.fillStyle = sand;
  ctx.fill(floor);
  ctx.restore();

  if (name === "done") {
    for (const gem of cave.gems) disc(ctx, center(gem), 0.45, "#3ff0ff");
    disc(ctx, center(cave.entrance), 0.8, "#7dff8a");
    disc(ctx, center(cave.exit), 0.8, "#ff7ad0");
  }
});
