// Browser tests of stored work, undo and links, and `survives`, with which each scene tests its own.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { deflateRawSync } from "node:zlib";
import { DESKTOP, Driver } from "./driver.js";

const MOUSE = { ...DESKTOP, viewport: { width: 900, height: 600 } };

/** Presses Share, and returns the link that it copies. */
export async function share(d) {
  await d.page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await d.tap("share");
  return d.page.evaluate(() => window.copied);
}

export async function reload(d) {
  await d.page.reload();
  await d.waitForStart();
}

/**
 * Makes work, and finds it whole after Undo and Redo, after a reload, and through its link in a second profile.
 * `makeWork(d)` must end its last edit. `readWork(d)` returns anything that shows the work, and must not edit it.
 */
export async function survives(site, query, makeWork, readWork, device = MOUSE) {
  let made, link;
  await site.visit(device, query, async (d) => {
    await makeWork(d);
    made = await readWork(d);
    await d.tap("undo");
    assert.ok(!isDeepStrictEqual(await readWork(d), made), "Undo changes nothing");
    await d.tap("redo");
    assert.deepEqual(await readWork(d), made, "after Undo and Redo");
    await reload(d);
    assert.deepEqual(await readWork(d), made, "after a reload");
    link = await share(d);
  });
  assert.ok(link?.startsWith(`${site.base}#work=`), `the link is ${link}`);
  // Another device object gets another profile.
  await site.visit({ ...device }, link.slice(site.base.length), async (d) => {
    assert.deepEqual(await readWork(d), made, "through its link");
  });
}

/** Opens this many blocks in Life, as a file. */
async function openBlocks(d, count) {
  const row = "2o2b".repeat(count);
  await d.pasteOrDrop(`x = 0, y = 0\n${row}$${row}!`, "blocks.rle");
  await expectBlocks(d, count);
}

const expectBlocks = (d, count) => d.expect("headline", new RegExp(`\\b${4 * count} alive`));

async function go(d, address) {
  await d.page.goto("about:blank");
  await d.page.goto(address);
  await d.waitForStart();
}

/** A pattern of noise, whose text is too large for a link and for local storage. */
function noise() {
  let state = 1;
  const coin = () => (state = (state * 48271) % 2147483647) % 2;
  const rows = Array.from({ length: 1100 }, () => Array.from({ length: 1100 }, () => "bo"[coin()]).join(""));
  return `x = 1100, y = 1100\n${rows.join("$\n")}!`;
}

export const DOCUMENTS = {
  "a cave survives": (site) =>
    survives(
      site,
      "?scene=cave",
      async (d) => {
        await d.tap("cave.playable");
        await d.tap("cave.pin.floor");
        await d.drag(await d.point("world", 0.1, 0.1), await d.point("world", 0.9, 0.9));
      },
      async (d) => {
        if (!(await d.value("cave.export")).startsWith("*")) await d.tap("cave.export");
        return d.value("cave.command.text");
      },
    ),

  "a run survives": (site) =>
    survives(
      site,
      "?game=dragon",
      async (d) => {
        await d.tap("game.start");
        await d.page.keyboard.down("s");
        await d.pass(4);
        await d.page.keyboard.up("s");
        await d.tap("game.pause");
      },
      async (d) => {
        if ((await d.controls())["game.continue"]) await d.tap("game.continue");
        if ((await d.controls())["note.replay"]) {
          // A link plays the run back first.
          await d.pass(6);
          await d.tap("game.take");
        }
        await d.expect("headline", "Paused");
        return [await d.value("detail"), await d.value("note.run")];
      },
    ),

  "a link leaves stored work one Undo away, and a reload is no link": (site) =>
    site.visit(MOUSE, "?scene=life", async (d) => {
      await openBlocks(d, 2);
      const link = await share(d);
      await openBlocks(d, 3);
      await go(d, `${site.base}?pattern=beehive`);
      await d.expect("notice", /Undo brings it back/);
      await reload(d);
      await d.expect("headline", /\b6 alive/);
      assert.equal(await d.value("notice"), undefined);
      await d.page.keyboard.press("Control+z");
      await expectBlocks(d, 3);

      await d.page.goto(link.replace("#", `${await d.address()}#`)); // Only the part after the # changes.
      await expectBlocks(d, 2);
      await d.page.keyboard.press("Control+z");
      await expectBlocks(d, 3);
      await d.page.keyboard.press("Control+Shift+z");
      await expectBlocks(d, 2);
    }),

  "two tabs keep their own work": (site) =>
    site.visit(MOUSE, "?scene=life", async (d) => {
      await openBlocks(d, 2);
      const other = new Driver(await d.page.context().newPage(), false, d.frameTime);
      await go(other, `${site.base}?scene=life`);
      await expectBlocks(other, 2);
      await openBlocks(other, 3);
      await openBlocks(d, 4);
      await reload(other);
      await expectBlocks(other, 3);
      await other.page.close({ runBeforeUnload: true });
      await reload(d);
      await expectBlocks(d, 4);
    }),

  "large work outlasts a reload at once, and is shared as a file": (site) =>
    site.visit(MOUSE, "?scene=life", async (d) => {
      await d.pasteOrDrop(noise(), "noise.rle");
      const headline = await d.expect("headline", /\d{3},\d{3} alive/);
      await reload(d);
      await d.expect("headline", headline);
      assert.ok(await d.page.evaluate(() => Object.values(localStorage).includes("")), "it is in IndexedDB");

      const [download] = await Promise.all([d.page.waitForEvent("download"), d.tap("share")]);
      assert.equal(download.suggestedFilename(), "life.cavelight");
      await openBlocks(d, 1);
      await d.tap("tab.sight");
      await d.page.route("**/shared", async (route) => route.fulfill({ path: await download.path() }));
      await d.page.evaluate(async () => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([await (await fetch("shared")).blob()], "life.cavelight"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      });
      await d.expect("headline", headline);
    }),

  "large work that IndexedDB refuses is reported, and leaves the earlier work": (site) =>
    site.visit(MOUSE, "?scene=life", async (d) => {
      await openBlocks(d, 2);
      await d.page.evaluate(() => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException("no room", "QuotaExceededError");
        };
      });
      await d.pasteOrDrop(noise(), "noise.rle");
      await d.expect("notice", /^Storage is full/);
      await reload(d);
      await expectBlocks(d, 2);
    }),

  "storage that is full or refused is reported": async (site) => {
    await site.visit(MOUSE, "?scene=life", async (d) => {
      await openBlocks(d, 2);
      await d.page.evaluate(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException("no room", "QuotaExceededError");
        };
      });
      await openBlocks(d, 3);
      await d.expect("notice", /^Storage is full/);
      await reload(d);
      await expectBlocks(d, 2);

      await d.page.evaluate(() => {
        const get = () => {
          throw new DOMException("blocked", "SecurityError");
        };
        window.allowed = Object.getOwnPropertyDescriptor(window, "localStorage");
        Object.defineProperty(window, "localStorage", { get });
      });
      await openBlocks(d, 3);
      await d.expect("notice", /^Storage was refused.*blocked/);
      await d.page.evaluate(() => Object.defineProperty(window, "localStorage", window.allowed));
      await d.pass(2);
      await reload(d);
      await expectBlocks(d, 3);
    });
  },

  "a link that is not copied becomes a file, and a hostile one changes nothing": (site) =>
    site.visit(MOUSE, "?scene=life", async (d) => {
      await openBlocks(d, 2);
      await d.page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
      await d.tap("share");
      await d.expect("notice", /clipboard, so this was saved as life\.cavelight/);
      const cutShort = (await share(d)).split("#work=")[1].slice(0, -8);
      const bomb = deflateRawSync(Buffer.alloc(20 << 20)).toString("base64url");
      for (const [work, reason] of [[bomb, /more than the limit/], [cutShort, /cut short/]]) {
        await d.page.evaluate((work) => (location.hash = `work=${work}`), work);
        await d.expect("notice", reason);
        await expectBlocks(d, 2);
      }
    }),

  "Back and Forward move between scenes, and a file for another scene keeps the work there": (site) =>
    site.visit(MOUSE, "", async (d) => {
      await d.tap("tab.cave");
      await d.tap("tab.life");
      await openBlocks(d, 2);
      await d.page.goBack();
      await d.expect("tab.cave", /^\*/);
      await d.page.goBack();
      await d.expect("headline", "Dragon's Cave");
      await d.page.goForward();
      await d.page.goForward();
      await expectBlocks(d, 2);

      await d.page.goBack();
      await d.expect("tab.cave", /^\*/);
      await openBlocks(d, 3);
      await reload(d);
      await d.tap("undo");
      await expectBlocks(d, 2);
    }),
};
