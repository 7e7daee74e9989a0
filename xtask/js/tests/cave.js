import assert from "node:assert/strict";

const RED = [215, 62, 56];

export async function controls(d) {
  await d.tap("cave.play");
  await d.expect("cave.play", "Play");
  await d.tap("cave.seed");
  await d.page.keyboard.press("ControlOrMeta+A");
  await d.page.keyboard.insertText("용 <b>&");
  await d.page.keyboard.press("Enter");
  await d.expectAddress(/seed=%EC%9A%A9\+%3Cb%3E%26&/);
  await d.expect("headline", "Random walls, 47%");

  await d.tap("cave.fill", 0.99);
  await d.expect("headline", "Random walls, 56%");
  await d.drag(await d.point("cave.steps"), await d.point("cave.steps", 0.16));
  await d.expect("cave.steps", "2");
  await d.tap("cave.speed", 0.99);
  await d.expect("cave.speed", "4×");

  await d.tap("board", 10.5 / 72, 20.5 / 45);
  await d.expect("cave.cursor", "10,20");
  await d.expect("cave.card", /^([0-3] of 8 walls: floor|4 of 8 walls: unchanged|[5-8] of 8 walls: wall)$/);

  for (const stage of ["Smoothing 1 of 2", "Smoothing 2 of 2", "Filling cut-off pockets"]) {
    await d.tap("cave.forward");
    await d.expect("headline", stage);
  }
  let red = 0;
  for (let tries = 0; tries < 10 && red < 0.005; tries++) red = await d.share(RED, 45);
  assert.ok(red >= 0.005, "the pockets are red");
  await d.tap("cave.back");
  await d.expect("headline", "Smoothing 2 of 2");

  await d.controls(10);
  const smooth = await d.picture();
  await d.tap("cave.raw");
  await d.expectAddress(/look=cells/);
  assert.ok(!smooth.equals(await d.picture()));

  await d.tap("cave.compare");
  await d.expect("headline", "The finished cave");
  await d.drag(await d.point("board"), await d.point("board", 0.25));
  await d.expect("cave.wipe", "18");

  await d.tap("cave.new");
  await d.expectAddress(/^\?scene=cave&seed=\d+&fill=0.56&steps=2&speed=4&look=cells&compare=on$/);
}
