// The package as a user has it: packed, and installed in a project outside the checkout.
// xtask has put the example pages, and the files of docs/embedding.md, in that project.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ESLint } from "eslint";
import { build, createServer } from "vite";
import { DESKTOP, launch } from "./driver.js";
import * as examples from "./examples.js";
import { work } from "./hashes.js";
import * as api from "./package.js";

const PROJECT = process.env.CAVELIGHT_PROJECT;
const TOOLS = resolve("xtask/js/node_modules");
const inProject = (...names) => join(PROJECT, ...names);
const run = (program, ...words) => execFileSync(program, words, { cwd: PROJECT, encoding: "utf8" });
const LINES = readFileSync("crates/core/tests/hashes.txt", "utf8").split("\n").filter((line) => /^\w/.test(line));

writeFileSync(inProject("package.json"), '{ "private": true, "type": "module" }');
const tarball = run("npm", "pack", "--silent", resolve(process.env.CAVELIGHT_TARGET, "npm")).trim();
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
symlinkSync(join(TOOLS, "phaser"), inProject("node_modules/phaser"));
const cavelight = await import(pathToFileURL(inProject("node_modules/cavelight/index.js")));

describe("in Node", () => {
  test("it asks for init, and init can be tried again", async () => {
    assert.throws(() => new cavelight.Cave(), /await init\(\)/);
    await assert.rejects(cavelight.init(new Uint8Array(9)));
    await assert.rejects(cavelight.init("none.wasm"), ({ path }) => path === resolve("none.wasm"));
    await Promise.all([cavelight.init(), cavelight.init()]);
  });
  test("the table of hashes", () => assert.deepEqual([LINES.length >= 20, work(cavelight, LINES)], [true, LINES]));
  for (const [name, check] of Object.entries(api)) test(name, () => check(cavelight));
  test("the manual's and the README's examples", () => {
    assert.ok(run("node", "cave.mjs").endsWith(process.env.CAVELIGHT_EXPECTED));
    writeFileSync(inProject("readme.mjs"), readFileSync(inProject("node_modules/cavelight/README.md"), "utf8").split(/```(?:js)?/)[1]);
    for (const file of ["readme.mjs", "front.mjs"]) assert.match(run("node", file), /116n\n$/);
  });
});

describe("types", () => {
  test("the pages check strictly, and mistakes do not", () => {
    const lines = ["import { Cave } from 'cavelight';", "using cave = new Cave();", "// @ts-expect-error", "new Cave({ widht: 1 });"];
    writeFileSync(inProject("mistake.ts"), lines.join("\n"));
    for (const resolution of [[], ["--module", "nodenext", "--moduleResolution", "nodenext"]]) {
      run("node", join(TOOLS, "typescript/bin/tsc"), "--strict", "--noEmit", ...resolution);
    }
  });
  test("the pages and the declarations lint, and have no any", async () => {
    const overrideConfig = [{ ignores: ["!**/node_modules/"] }];
    const eslint = new ESLint({ cwd: PROJECT, overrideConfigFile: resolve("xtask/js/eslint.config.js"), overrideConfig });
    const declarations = readdirSync(inProject("node_modules/cavelight")).filter((name) => name.endsWith(".d.ts"));
    const results = await eslint.lintFiles(["cave.ts", "sight.ts", "life.ts", "canvas.ts", ...declarations.map((name) => `node_modules/cavelight/${name}`)]);
    assert.deepEqual([results.length > 10, results.flatMap(({ messages }) => messages)], [true, []]);
  });
});

// A worker and a page, each with a bare import, and Phaser.
copyFileSync("xtask/js/tests/hashes.js", inProject("hashes.js"));
const page = (script) => `<!doctype html><link rel="icon" href="data:,"><script type="module" src="./${script}"></script>`;
for (const [name, text] of Object.entries({
  "worker.js": `import * as cavelight from "cavelight"; import { work } from "./hashes.js";
    onmessage = ({ data }) => cavelight.init().then(() => postMessage(work(cavelight, data)));`,
  "start.js": `globalThis.worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });`,
  "worker.html": page("start.js"),
  "phaser.html": page("phaser.js"),
})) {
  writeFileSync(inProject(name), text);
}
mkdirSync(inProject("public"));
for (const name of ["cave.tmj", "cavelight-tiles-16.png"]) copyFileSync(inProject(name), inProject("public", name));
const VITE = { root: PROJECT, configFile: false, logLevel: "error" };
const input = ["index", "sight", "life", "worker", "phaser"].map((name) => inProject(`${name}.html`));
await build({ ...VITE, base: "./", build: { rolldownOptions: { input } } });

const site = await launch(PROJECT);
after(() => site.close());

describe("in Chromium", () => {
  test("a plain module gives the table of hashes, and draws the manual's page", () =>
    site.open(DESKTOP, "plain.html", async (page) => {
      const inPage = async (lines) => {
        const [cavelight, { work }] = await Promise.all([import("./node_modules/cavelight/index.js"), import("./hashes.js")]);
        await cavelight.init();
        return work(cavelight, lines);
      };
      assert.deepEqual(await page.evaluate(inPage, LINES), LINES);
      await examples.expectColor(page, [0xe8, 0xc2, 0x7a], 0.02);
    }));

  test("a worker that Vite built gives the table of hashes", () =>
    site.open(DESKTOP, "dist/worker.html", async (page) => {
      const ask = (lines) =>
        new Promise((resolve, reject) => {
          Object.assign(globalThis.worker, { onmessage: ({ data }) => resolve(data), onerror: reject }).postMessage(lines);
        });
      assert.deepEqual(await page.evaluate(ask, LINES), LINES);
    }));

  for (const [name, check] of Object.entries(examples.PAGES)) test(`built by Vite: ${name}`, () => check(site, "dist/"));

  test("Vite's development server", async () => {
    const server = await createServer({ ...VITE, optimizeDeps: { entries: ["life.html"] }, server: { host: "127.0.0.1", port: 0, hmr: false } });
    const page = await site.browser.newPage();
    try {
      await page.goto(`${(await server.listen()).resolvedUrls.local[0]}life.html`);
      await page.getByText(/^Generation \d/).waitFor();
    } finally {
      await page.close();
      await server.close();
    }
  });

  test("Phaser loads the exported map", () =>
    site.open(DESKTOP, "dist/phaser.html", async (page) => {
      await page.waitForFunction(() => globalThis.game?.scene.scenes[0]?.children?.list.length === 2);
      const { tiles, colors } = await page.evaluate(async () => {
        const image = await new Promise((resolve) => globalThis.game.renderer.snapshot(resolve));
        const context = new OffscreenCanvas(1152, 720).getContext("2d", { willReadFrequently: true });
        context.drawImage(image, 0, 0);
        const cells = globalThis.game.scene.scenes[0].terrain.layer.data.flat();
        return {
          tiles: cells.map(({ index, collides }) => [index, collides]),
          colors: cells.map(({ x, y }) => [...context.getImageData(16 * x + 8, 16 * y + 8, 1, 1).data]),
        };
      });
      const cave = new cavelight.Cave({ seed: 42, preset: "playable" });
      assert.deepEqual(tiles, Array.from(cave.walls.autotile(47), (tile) => [tile < 0 ? 48 : tile + 1, tile >= 0]));
      assert.deepEqual(colors.map(([red, , blue]) => Number(blue > red)), [...cave.walls.cells()]);
      const green = ({ x, y }) => colors[72 * y + x][1];
      assert.ok(green(cave.entrance) > green(cave.exit) + 25, "the entrance is lit");
    }));
});
