import assert from "node:assert/strict";

const NIGHT = [5, 6, 12];
const RED = [255, 90, 90];

/** The screen's point for a point of the world. */
const at = (d, x, y) => d.point("board", x / 280, y / 175);

async function assertAt(d, id, [x, y]) {
  const [left, top] = await d.point(id);
  assert.ok(Math.hypot(left - x, top - y) < 5, `${id} is at ${left}, ${top}, not ${x}, ${y}`);
}

export async function controls(d) {
  await d.expect("headline", /^204 rays/);
  const start = await d.point("sight.guard");
  await d.tap("sight.pause");
  await d.expect("sight.pause", "Play");
  assert.notDeepEqual(await d.point("sight.guard"), start);

  await d.drag(await d.point("sight.guard"), await at(d, 190, 60));
  await assertAt(d, "sight.guard", await at(d, 190, 60));
  await d.expect("detail", /^3 of 7 gems/);
  await d.drag(await d.point("sight.block.0"), await at(d, 220, 80));
  await assertAt(d, "sight.block.0", await at(d, 220, 80));
  await d.expect("detail", /^2 of 7 gems/);
  await d.tap("sight.reset");
  await assertAt(d, "sight.block.0", await at(d, 65, 47));

  const red = await d.share(RED);
  await d.tap("sight.rays");
  assert.ok((await d.share(RED)) < red / 2);
  assert.ok((await d.share(NIGHT, 3)) > 0.5);
  await d.tap("sight.shadows");
  await d.expect("detail", "7 of 7 gems in sight · 100% lit");
  assert.ok((await d.share(NIGHT, 3)) < 0.1);

  await d.tap("sight.field", 0.01);
  await d.expect("sight.field", "30°");
  assert.ok((await d.share(NIGHT, 3)) > 0.5);
  await d.expectAddress(/^\?scene=sight&rays=off&fov=30&shadows=off$/);
}
