// An example page: a guard walks through a cave, and its light finds the gems.

import { Cave, type Point, Scene, View, Walker, center, init } from "cavelight";
import { animate, button, disc, onPointer, output, pathOf } from "./canvas.js";

const WIDTH = 48;
const HEIGHT = 30;
/** The guard's sight and size in cells, and its speed in cells a second. */
const RANGE = 22;
const RADIUS = 0.45;
const SPEED = 5;
const CONE = Math.PI / 2;
const ALL_ROUND = 2 * Math.PI;

await init();
const cave = new Cave({ seed: "guard", preset: "playable", width: WIDTH, height: HEIGHT, fill: 0.45 });
const gems = cave.scatter({ count: 12, spacing: 6, spot: "open" }).map(center);
const rings = cave.walls.outlines({ smooth: true }).slice(1).map((outline) => outline.points);
const floor = pathOf(...rings);

// The light stops at the same smooth outline that is drawn.
const sides = rings.flatMap((ring) =>
  Array.from({ length: ring.length / 2 }, (_, i) => {
    const next = (2 * i + 2) % ring.length;
    return [ring[2 * i], ring[2 * i + 1], ring[next], ring[next + 1]] as const;
  }),
);
const scene = new Scene({ bounds: [0, 0, WIDTH, HEIGHT], walls: sides });
const view = new View();

// Until it is led, the guard paces between the entrance and the exit.
const route = new Walker(cave.walls, { size: 2 }).path(cave.entrance, cave.exit)!.map(({ x, y }) => ({ x: x + 1, y: y + 1 }));
const patrol = [...route, ...route.slice().reverse()];
let step = Math.floor(route.length / 2);
let facing = 0;
let fov = ALL_ROUND;
let guard: Point = patrol[step];
let lead: Point | undefined;
onPointer(WIDTH, (at) => (lead = at));
button.addEventListener("click", () => (fov = fov === CONE ? ALL_ROUND : CONE));

function walk(seconds: number): void {
  const goal = lead ?? patrol[step % patrol.length];
  const [dx, dy] = [goal.x - guard.x, goal.y - guard.y];
  const far = Math.hypot(dx, dy);
  if (far < 1.2) step++;
  if (far < 0.3) return;
  const turn = Math.atan2(dy, dx) - facing;
  facing += Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.min(1, 5 * seconds);
  guard = cave.walls.slide(guard, RADIUS, [(dx / far) * SPEED * seconds, (dy / far) * SPEED * seconds]);
}

animate(WIDTH, (ctx, seconds) => {
  walk(seconds);
  scene.view(guard, { range: RANGE, facing, fov }, view);

  ctx.fillStyle = "#1a1322";
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  Object.assign(ctx, { strokeStyle: "#5a6c9a", lineWidth: 0.16, lineJoin: "round", fillStyle: "#05060c" });
  ctx.stroke(floor);
  ctx.fill(floor);

  const light = ctx.createRadialGradient(guard.x, guard.y, 0, guard.x, guard.y, RANGE);
  light.addColorStop(0, "#fff3c4");
  light.addColorStop(0.25, "#e8c27a");
  light.addColorStop(0.7, "#4a3a2a");
  light.addColorStop(1, "#05060c");
  ctx.save();
  ctx.clip(pathOf(view.polygon()));
  ctx.fillStyle = light;
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  ctx.restore();

  const seen = gems.filter((gem) => view.contains(gem));
  for (const gem of gems) disc(ctx, gem, 0.4, seen.includes(gem) ? "#1479b8" : "#232c48");
  for (const gem of seen) disc(ctx, gem, 0.28, "#3ff0ff");
  disc(ctx, guard, RADIUS, "#ff5a5a");
  output.value = `${seen.length} of ${gems.length} gems in sight`;
});
