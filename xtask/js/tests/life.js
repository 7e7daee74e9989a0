import assert from "node:assert/strict";

const GREEN = [125, 255, 138];

/** The screen's point for a cell of the first board. */
const cell = (d, x, y) => d.point("board", (x + 0.5) / 40, (y + 0.5) / 25);

export async function controls(d) {
  await d.expect("headline", /^Generation [1-9]/);
  await d.tap("life.run");
  await d.expect("life.run", "Start");
  await d.tap("life.clear");
  await d.expect("headline", "Generation 0 · 0 alive");

  await d.drag(await cell(d, 5, 0), await cell(d, 8, 0));
  await d.expect("headline", "Generation 0 · 4 alive");
  await d.tapAt(await cell(d, 8, 0));
  await d.expect("headline", "Generation 0 · 3 alive");
  assert.equal(await d.share(GREEN), 0);
  await d.tap("life.forecast");
  await d.expect("detail", /^Green/);
  assert.ok((await d.share(GREEN)) > 0);

  // A blinker on the top row lives only if the edges wrap.
  await d.tap("life.wrap");
  await d.tap("life.step");
  await d.expect("headline", "Generation 1 · 3 alive");
  await d.tap("life.dead");
  await d.tap("life.step");
  await d.expect("headline", "Generation 2 · 0 alive");

  await d.tap("life.pattern.Glider");
  await d.expect("life.ghost", ".#.\n..#\n###\n");
  await d.tap("life.turn");
  await d.expect("life.ghost", "#..\n#.#\n##.\n");
  await d.tap("life.flip");
  await d.expect("life.ghost", "..#\n#.#\n.##\n");
  await d.tapAt(await cell(d, 20, 12));
  await d.expect("headline", "Generation 2 · 5 alive");
  await d.tap("life.pattern.Acorn");
  await d.expect("headline", "Acorn");
  await d.tap("life.cancel");
  await d.expect("headline", "Generation 2 · 5 alive");

  await d.tap("life.soup");
  await d.expect("headline", /^Generation 0 · [23]\d\d alive/);
  await d.tap("life.rate", 0.99);
  await d.tap("life.run");
  await d.expect("headline", /^Generation \d{3}/);
  await d.expectAddress(/^\?scene=life&rate=240&forecast=on$/);
}

export async function files(d) {
  await d.tap("life.run");
  const before = await d.value("headline");
  await d.hand("x = 3, y = 3\nbo$2bq$3o!", "나쁜 파일.rle");
  await d.expect("notice", "나쁜 파일.rle was not opened: line 2, column 6: unexpected 'q'.");
  assert.equal(await d.value("headline"), before);
  await d.tap("dismiss");
  await d.expect("notice", undefined);

  const [chooser] = await Promise.all([d.page.waitForEvent("filechooser"), d.tap("life.open")]);
  await chooser.setFiles({ name: "block.cells", mimeType: "text/plain", buffer: Buffer.from("OO\r\nOO\r\n") });
  await d.expect("headline", / 4 alive$/);

  await d.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await d.page.evaluate(() => navigator.clipboard.writeText("#N Blinker\n3o!"));
  await d.tap("life.paste");
  await d.expect("notice", /^Blinker is open/);

  await d.tap("tab.cave");
  await d.hand("#N Tub\nbo$obo$bo!");
  await d.expect("tab.life", "*Life");
  await d.expect("notice", /^Tub is open/);
}
