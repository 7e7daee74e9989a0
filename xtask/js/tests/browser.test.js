// The site in Chromium. Each scene's controls are worked once by mouse and once by touch.

import { after, describe, test } from "node:test";
import * as cave from "./cave.js";
import { DESKTOP, PHONE, launch } from "./driver.js";
import { PAGES } from "./examples.js";
import { ONCE, walksLightsThrowsAndPauses } from "./game.js";
import * as life from "./life.js";
import * as page from "./page.js";
import * as rough from "./rough.js";
import * as sight from "./sight.js";

const site = await launch();
after(() => site.close());

// The smaller window keeps the frames that are drawn quick.
const MOUSE = { ...DESKTOP, viewport: { width: 900, height: 600 } };

for (const [input, device] of Object.entries({ mouse: MOUSE, touch: PHONE })) {
  describe(`by ${input}`, () => {
    test("game: walks, lights, throws and pauses", () => site.visit(device, "?game=2", walksLightsThrowsAndPauses));
    for (const [scene, checks] of Object.entries({ cave, sight, life })) {
      for (const [name, check] of Object.entries(checks)) {
        test(`${scene}: ${name}`, () => site.visit(device, `?scene=${scene}`, check));
      }
    }
  });
}

describe("the game", () => {
  for (const [name, check] of Object.entries(ONCE)) test(name, () => site.visit(PHONE, "", check));
});

describe("the page", () => {
  for (const [name, check] of Object.entries(page)) test(name, () => check(site));
});

describe("rough use", () => {
  for (const [name, check] of Object.entries(rough)) test(name, () => check(site));
});

describe("the examples", () => {
  for (const [name, check] of Object.entries(PAGES)) test(name, () => check(site, "examples/"));
});
