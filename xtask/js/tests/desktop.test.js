// Tests the desktop app in a real window under Xvfb, by sending input and counting colours in
// screenshots.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateRawSync, gzipSync } from "node:zlib";
import { startDisplay } from "./display.js";

const APP = join(process.env.CAVELIGHT_TARGET ?? "target", "debug", "cavelight-play");
const SAND = [190, 148, 103];
const WALL = [90, 108, 154];
const BOARD = [18, 13, 28];
const CELL = [50, 205, 235];
const CRYSTAL = [63, 240, 255];
const GHOST = [255, 225, 77];
const ACCENT = [232, 194, 122];
const HEART = [255, 90, 90];

const { env, stop } = await startDisplay();
const folder = mkdtempSync(join(tmpdir(), "cavelight-"));
env.XDG_CONFIG_HOME = folder;
after(() => {
  stop();
  rmSync(folder, { recursive: true });
});

const run = (program, ...args) => execFileSync(program, args, { env, maxBuffer: 1e8 });

/** The share of the area left of the panel that is near this colour. */
function shareOf([red, green, blue], tolerance) {
  const pixels = run("import", "-window", "root", "-crop", "950x800+0+0", "-depth", "8", "rgb:-");
  let near = 0;
  for (let i = 0; i < pixels.length; i += 3) {
    const difference = Math.max(Math.abs(pixels[i] - red), Math.abs(pixels[i + 1] - green), Math.abs(pixels[i + 2] - blue));
    if (difference <= tolerance) near++;
  }
  return near / (pixels.length / 3);
}

/** Waits until a colour has at least this share. */
async function expectColor(color, share, tolerance = 20) {
  const deadline = Date.now() + 30_000;
  let found = shareOf(color, tolerance);
  while (found < share && Date.now() < deadline) {
    await sleep(200);
    found = shareOf(color, tolerance);
  }
  assert.ok(found >= share, `${color} covers ${found}, not ${share}`);
}

/** Waits until the app has written a file, which may be after it has drawn the cause. */
async function expectFile(path) {
  for (let tries = 0; tries < 300 && !existsSync(path); tries++) await sleep(100);
  assert.ok(existsSync(path), `there is no ${path}`);
}

async function withApp(args, body, moreEnv = {}) {
  const app = spawn(APP, args, { env: { ...env, ...moreEnv }, stdio: "inherit" });
  try {
    await body();
    assert.equal(app.exitCode, null);
  } finally {
    const isRunning = app.exitCode === null && app.signalCode === null;
    app.kill();
    if (isRunning) await once(app, "exit");
  }
}

/** A square of blocks, which is still. */
function blocks(count) {
  const row = "2o2b".repeat(count);
  return `x = 0, y = 0\n${`${row}$${row}3$`.repeat(count)}!`;
}

test("the three scenes draw, and a pasted pattern is placed", () =>
  withApp(["--seed", "42"], async () => {
    await expectColor(SAND, 0.03);
    run("xdotool", "mousemove", "336", "28", "click", "1");
    await expectColor(WALL, 0.02, 4);
    run("xdotool", "mousemove", "408", "28", "click", "1");
    await expectColor(BOARD, 0.4, 1);
    const clipboard = spawn("xclip", ["-quiet", "-selection", "clipboard"], { env });
    clipboard.stdin.end(blocks(60));
    await once(clipboard.stderr, "data");
    run("xdotool", "key", "ctrl+v");
    await expectColor(GHOST, 0.04).finally(() => clipboard.kill());
    run("xdotool", "mousemove", "500", "400", "click", "1");
    await expectColor(CRYSTAL, 0.04);
  }));

test("a file on the command line opens", () => {
  const file = join(folder, "blocks.rle");
  writeFileSync(file, "x = 6, y = 4, rule = B3/S23:P6,4\n2o2b2o$2o2b2o!");
  return withApp([file], () => expectColor(CELL, 0.05));
});

test("the picker opens a file, and a copy offers the formats that Qt and GTK ask for", () => {
  // With no portal to be found, the picker is zenity. This one picks at once.
  const file = join(folder, "picked.rle");
  writeFileSync(file, "x = 6, y = 4, rule = B3/S23:P6,4\n2o2b2o$2o2b2o!");
  writeFileSync(join(folder, "zenity"), `#!/bin/sh\necho '${file}'\n`, { mode: 0o755 });
  const desktop = { PATH: folder, DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(folder, "no-bus")}` };
  const paste = (...flags) => spawnSync("xclip", ["-o", "-selection", "clipboard", ...flags], { env, encoding: "utf8" }).stdout;
  const check = async () => {
    await expectColor(SAND, 0.03);
    run("xdotool", "mousemove", "400", "400", "key", "ctrl+o");
    await expectColor(CELL, 0.05);
    run("xdotool", "key", "ctrl+c");
    for (let tries = 0; tries < 300 && !paste().includes("!"); tries++) await sleep(100);
    assert.match(paste(), /2o2b2o\$2o2b2o!/);
    assert.match(paste("-t", "TARGETS"), /^UTF8_STRING$/m);
  };
  return withApp(["--seed", "42"], check, desktop);
});

test("the game starts although its save is damaged, and keeps both", () => {
  const save = (name) => join(folder, "cavelight", name);
  mkdirSync(save(""), { recursive: true });
  writeFileSync(save("save.json"), "{");
  return withApp(["--game", "2"], async () => {
    await expectColor(ACCENT, 0.01, 4);
    run("xdotool", "mousemove", "640", "700", "key", "m", "key", "Return");
    await expectColor(HEART, 0.0005, 4);
    await expectFile(save("save.json"));
    assert.deepEqual([readFileSync(save("save.damaged-1.json"), "utf8"), JSON.parse(readFileSync(save("save.json"))).muted], ["{", true]);
    writeFileSync(save("save.json"), "damaged later");
    run("xdotool", "key", "m");
    await expectFile(save("save.damaged-2.json"));
    assert.equal(readFileSync(save("save.damaged-2.json"), "utf8"), "damaged later");
  });
});

test("--replay plays a run back, with sound through ALSA", () => {
  const [config, sound] = [join(folder, "alsa.conf"), join(folder, "sound.raw")];
  writeFileSync(config, `pcm.default { type file; file "${sound}"; format raw; slave.pcm { type null } }`);
  rmSync(join(folder, "cavelight"), { recursive: true, force: true });
  const check = async () => {
    await expectColor(HEART, 0.0005, 4);
    await expectFile(sound);
    const isLoud = () => new Int16Array(new Uint8Array(readFileSync(sound)).buffer).some((sample) => sample > 3000);
    for (let tries = 0; tries < 300 && !isLoud(); tries++) await sleep(100);
    assert.ok(isLoud(), "nothing was played");
  };
  return withApp(["--replay", "crates/game/runs/won.txt"], check, { ALSA_CONFIG_PATH: config });
});

test("a link on the command line opens, and its work is there at the next start", async () => {
  const number = (value) => Buffer.from(new Uint32Array([value]).buffer);
  const parts = ['{"generation":0,"timeline":[0,0,0]}', "x = 6, y = 4, rule = B3/S23:P6,4\n2o2b2o$2o2b2o!"].map((text) => Buffer.from(text));
  const crc = (part) => gzipSync(part).subarray(-8, -4);
  const labels = parts.flatMap((part) => [number(part.length), crc(part)]);
  const container = Buffer.concat([Buffer.from("CVLWORK\x01\x03"), number(1), number(parts.length), ...labels, ...parts]);
  const work = join(folder, "cavelight", "work");
  rmSync(work, { recursive: true, force: true });
  await withApp([`cavelight#work=${deflateRawSync(container).toString("base64url")}`], () => expectColor(CELL, 0.05));
  await withApp(["--scene", "life"], () => expectColor(CELL, 0.05));
});

test("the bot needs no window", () => {
  const lines = execFileSync(APP, ["--bot", "4..6", "--bot-style", "reckless"], { env: {}, encoding: "utf8" }).trim().split("\n");
  const runs = lines.map((line) => JSON.parse(line));
  assert.deepEqual(runs.map(({ seed, won, floor, seconds }) => [seed, won, floor >= 1, seconds > 3]), [["4", false, true, true], ["5", false, true, true]]);
});
