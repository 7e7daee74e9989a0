// Browser tests of the game, by keyboard and by touch. Those in `ONCE` run on only one device. `d` is
// the app's driver: it taps controls by id, `expect` waits for a control's value, and `share` gives the
// fraction of the board that is near a colour.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { poll } from "./driver.js";

const GOLD = [255, 207, 74];
const RUNS = "crates/game/runs";

const snapshot = (name) => readFileSync(`${RUNS}/${name}.snap`, "utf8").trim().split("\n").at(-1);

async function start(d) {
  await d.page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.played = 0;
    AudioBufferSourceNode.prototype.start = function () {
      window.played++;
      start.call(this);
    };
  });
  await d.tap("game.start");
  await d.expect("note.banner", /^Floor 1/);
  assert.match(await d.value("note.goal"), /^Take gems: 0 of \d$/);
  await d.expect("note.banner", d.touch ? /^Drag/ : /^Walk with/);
}

export async function walksLightsThrowsAndPauses(d) {
  await start(d);
  const from = await d.value("note.place");
  const [lantern, spore] = [await d.point("game.lantern"), await d.point("game.throw")];
  if (d.touch) {
    // One thumb stays down while the other presses.
    const thumb = [100, 500];
    await d.finger("touchStart", [80, 460]);
    await d.finger("touchMove", thumb);
    await d.expect("note.place", (now) => now !== from);
    for (const button of [lantern, spore]) {
      await d.finger("touchStart", thumb, button);
      await d.touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [{ x: button[0], y: button[1], id: 1 }] });
    }
    await d.expect("game.throw", "2");
    const turned = await d.value("note.place");
    await d.finger("touchMove", [30, 380]);
    await d.expect("note.place", (now) => now !== turned);
    await d.finger("touchEnd");
  } else {
    for (const key of ["s", "ArrowRight"]) await d.page.keyboard.down(key);
    await d.expect("note.place", (now) => now !== from);
    for (const key of ["s", "ArrowRight"]) await d.page.keyboard.up(key);
    for (const key of ["Space", "e"]) await d.page.keyboard.press(key);
    await d.expect("game.throw", "2");
    await d.tap("note.goal");
    await d.pass(1); // The camera settles.
    await d.tap("note.thief");
    await d.expect("note.caption", "Too near your feet");
    await d.expect("game.throw", "2");
    // A click straight into a wall throws nothing.
    for (const [across, down] of [[0.3, 0.5], [0.5, 0.3], [0.7, 0.5], [0.5, 0.7]]) {
      if ((await d.value("game.throw")) === "2") await d.tap("board", across, down);
    }
    await d.expect("game.throw", "1");
  }
  await d.expect("game.lantern", "false");
  await d.tap("game.map");
  await d.expect("note.map", (cells) => Number(cells) > 100);
  await d.tap("game.back");
  const played = await poll(() => d.page.evaluate(() => window.played), (count) => count >= 3);
  assert.ok(played >= 3, `${played} sounds`);

  await d.page.evaluate(() => {
    document.hasFocus = () => false;
    window.dispatchEvent(new Event("blur"));
  });
  await d.expect("headline", "Paused");
  await d.page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await d.tap("game.link");
  assert.match(await d.page.evaluate(() => window.copied), /\/some\/sub\/path\/\?game=2$/);
  await d.tap("tab.life");
  await d.tap("tab.game");
  await d.tap("game.controls");
  await d.expect("note.control.0", d.touch ? /Drag/ : /W A S D/);
  await d.tap("game.back");
  const spores = d.touch ? "2" : "1";
  const resume = await d.point("game.resume");
  await d.tapAt(resume);
  await d.tapAt(resume); // A double click, which must not throw.
  assert.equal(await d.value("game.throw"), spores);
  await d.tap("game.pause");
  await d.tap("game.quit");
  await d.tap("game.quit"); // A double click.
  await d.expect("game.quit", "Really give up?");
  await d.pass(1);
  await d.tap("game.quit");
  await d.tap("game.best");
  await d.expect("note.headings", "Score | Result | Time | Date | Seed");
  await d.tap("game.back");
  await d.tap("game.daily");
  await d.expectAddress(/game=\d{4}-\d\d-\d\d/);
}

export const ONCE = {
  async "a recorded run ends as on the desktop, in few draw calls"(d) {
    const run = readFileSync(`${RUNS}/won.txt`, "utf8");
    await d.pasteOrDrop(run.slice(0, 2000));
    await d.expect("notice", /cut short/);
    await d.page.evaluate((text) => (navigator.clipboard.readText = async () => text), `Look! “${run}”`);
    await d.tap("game.paste");
    await d.expect("note.replay", /^Replay of someone else's run\n.* played on \d{4}-/);
    for (let floor = 1; floor <= 5; floor++) {
      await d.expect("note.standing", new RegExp(`^Floor ${floor}`));
      await d.pass(4);
      const calls = await d.page.evaluate(() => window.testFrames.drawCalls());
      assert.ok(calls >= 3 && calls <= 12, `${calls} draw calls`);
      await d.tap("game.skip");
    }
    await d.expect("note.digest", snapshot("won-digest"));
    await d.expect("headline", "Out with the crown!");
    assert.ok((await d.share(GOLD)) > 0.001, "the crown is drawn");
  },

  async "a run and the scores of release 0.1 are told as from the old rules"(d) {
    const released = (name) => readFileSync(`xtask/compat/0.1/files/${name}`, "utf8");
    await d.page.evaluate((save) => localStorage.setItem("cavelight.save", save), released("save.json"));
    await d.page.goto(`${d.page.url().split("?")[0]}?lang=en`);
    await d.waitForStart();
    await d.tap("game.best");
    await d.expect("note.old", "Under the old rules (0.1)");
    await d.expect("note.old.0", "4,752 | Won | 6:30 | - | 2");
    await d.pasteOrDrop(released("run.txt"), "run.txt");
    await d.expect("detail", /^Won with 4,752 points/);
  },

  async "a gamepad starts, walks, throws and works the menus"(d) {
    const hold = async (button, axes = [0, 0]) => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === button }));
      await d.page.evaluate((pad) => (navigator.getGamepads = () => [null, pad]), { mapping: "standard", buttons, axes });
      await d.controls(3);
    };
    const press = (button) => hold(button).then(() => hold());
    const [A, X, START, DOWN] = [0, 2, 9, 13];
    await press(A);
    await d.expect("note.banner", "Walk with the left stick");
    await press(A);
    await press(X);
    assert.deepEqual([await d.value("game.lantern"), await d.value("game.throw")], ["false", "2"]);
    const from = await d.value("note.place");
    await hold(undefined, [0.6, 0.7]);
    await d.expect("note.place", (now) => now !== from);
    await press(START);
    await d.expect("headline", "Paused");
    for (const button of [DOWN, DOWN, DOWN, A]) await press(button); // Undo, Resume, Map.
    assert.equal(await d.value("headline"), "The Grotto");
  },

  async "a damaged save is set aside, and a later one left alone"(d) {
    const stored = () => d.page.evaluate(() => Object.values(localStorage).sort());
    const reload = async (save) => {
      if (save) await d.page.evaluate((save) => localStorage.setItem("cavelight.save", save), save);
      await d.page.reload();
      await d.waitForStart();
    };
    await reload('{"version":1,"mu');
    await d.expect("notice", /set aside/);
    await d.tap("game.mute");
    await d.tap("language");
    assert.deepEqual(await stored(), ['{"version":1,"mu', '{"version":2,"muted":true,"language":"ko","reduced_motion":null,"best":[],"old_best":[]}']);
    await d.page.evaluate(() => history.replaceState(null, "", "?"));
    await reload();
    await d.expect("game.mute", "소리 켜기");
    await reload('{"version":9}');
    await d.tap("game.mute");
    assert.deepEqual(await stored(), ['{"version":1,"mu', '{"version":9}']);
  },
};
