import assert from "node:assert/strict";
import { test } from "node:test";
import { geometry } from "@parlor/client";
import { tileOf } from "../../web/src/arpg/walk.js";
import { PHONE, Tab, withBrowser } from "./support/browser.js";
import { record } from "./support/clients.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";
import { Adventurer, enterWorld, keepWalking, seenBy } from "./support/world.js";

const SMALL = { viewport: { width: 1000, height: 600 } };
/** A browser that is flooded with keys does nothing else. */
const HELD = { delay: 200 };

test("a player registers, hunts among others, buys a better sword, and still has it after kill -9", (t) =>
  withBrowser(SMALL, async (browser) => {
    const server = await startServer(t);
    const lin = await enterWorld(t, server, "Lin");
    for (const name of ["Kai", "小雨"]) {
      await keepWalking(t, await enterWorld(t, server, name), (steps) => geometry.direction(steps * 64, 60));
    }
    const tab = await Tab.open(browser, server, "?page=register");
    const { keyboard } = tab.page;
    const hero = new Adventurer(tab, "Aldith");
    await tab.sendCredentials("Ada");
    await tab.follow("Explore");
    await hero.create();
    await hero.enter();
    await tab.sees("3 nearby");

    const [start] = await hero.tile();
    await keyboard.down("d");
    await until(async () => (await hero.tile())[0] > start);
    await keyboard.up("d");
    await until(async () => `${tileOf(seenBy(lin, "Aldith")?.at ?? [0, 0])}` === `${await hero.tile()}`);

    const used = new Set<string | undefined>();
    lin.on("tick", () => used.add(seenBy(lin, "Aldith")?.deed?.[1]));
    for (const [index, skill] of ["slash", "bolt", "quake", "heal"].entries()) {
      await until(async () => {
        await keyboard.press(`${index + 1}`, HELD);
        return used.has(skill);
      });
    }
    await until(async () => {
      await keyboard.press("1", HELD);
      return (await hero.gold()) >= 40;
    });
    await hero.vitals.getByText(/^Level [2-9]$/).waitFor();
    await tab.page.getByRole("log", { name: "Loot" }).getByText("+10 gold").first().waitFor();

    await keyboard.press("b");
    assert.ok(await hero.ware("Steel sword").getByRole("button").isDisabled());
    await hero.ware("Iron sword").getByRole("button", { name: "Buy · 40" }).click();
    await keyboard.press("i");
    await hero.ware("Iron sword").getByText("Equipped").waitFor();

    await server.crash();
    await tab.sees("Reconnecting…");
    await server.restart();
    await tab.sees("Online");
    const [, row] = await hero.tile();
    await keyboard.down("w");
    await until(async () => (await hero.tile())[1] < row);
    await keyboard.up("w");

    // A new page, by way of the stored character, so that nothing remembered can stand in for it.
    await tab.press("Leave");
    await tab.follow("Explore");
    await tab.page.reload();
    await hero.enter();
    await tab.press("Bag");
    await hero.ware("Iron sword").getByText("Equipped").waitFor();
    const gold = await hero.gold();
    await hero.ware("Wooden sword").getByRole("button", { name: "Sell · 5" }).click();
    await until(async () => (await hero.gold()) === gold + 5);
  }));

test("an invitation leads into the world, where names and chat stay text and typing moves nobody", (t) =>
  withBrowser(SMALL, async (browser) => {
    const server = await startServer(t);
    const lin = await enterWorld(t, server, "<i>Lin</i>");
    const heard = record(lin, "chat");
    const tab = await Tab.open(browser, server, `?room=${lin.room?.room}`);
    await tab.press("Join");
    await new Adventurer(tab, "<i>Lin</i>").create();
    await tab.sees("Another hero has that name.");
    const hero = new Adventurer(tab, "<b>Ada</b>");
    await hero.create();
    await hero.enter();
    await tab.sees("1 nearby");
    const start = await until(() => seenBy(lin, hero.name)?.at);
    await tab.page.evaluate(`{
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.painted = new Set();
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        painted.add(text);
        fillText.call(this, text, ...place);
      };
    }`);
    await until(() => tab.page.evaluate('painted.has("<i>Lin</i> (guest)")'));

    await lin.call("room.chat", { text: "<img src=x> 你好" });
    await tab.sees("<i>Lin</i> Guest <img src=x> 你好");
    await tab.page.keyboard.press("Enter");
    await tab.page.keyboard.type("bid <u>24</u>", { delay: 60 });
    await tab.page.keyboard.press("Enter");
    await tab.sees("<b>Ada</b> Guest bid <u>24</u>");
    assert.equal((await until(() => heard[1])).text, "bid <u>24</u>");
    assert.equal(await tab.page.locator("main :is(img, i, b, u)").count(), 0);
    assert.deepEqual([seenBy(lin, hero.name)?.at, seenBy(lin, hero.name)?.deed], [start, null]);

    await tab.press("Mute <i>Lin</i> (guest)");
    await tab.press("Unmute <i>Lin</i> (guest)");
    await tab.sees("你好");

    // The minimap takes the hero around a grove, and out of sight.
    const minimap = tab.page.getByRole("img", { name: "Map" });
    const tilePixels = ((await minimap.boundingBox())?.width ?? 0) / 64;
    await minimap.click({ position: { x: 2.5 * tilePixels, y: 22.5 * tilePixels } });
    await tab.sees("0 nearby");

    await tab.press("Leave");
    await tab.follow("Explore");
    await tab.confirm("Delete");
    await tab.sees("You have no hero yet.");
  }));

test("on a phone, in Chinese, a tap walks, a drag steers and a button casts", (t) =>
  withBrowser({ ...PHONE, locale: "zh-CN" }, async (browser) => {
    const server = await startServer(t);
    const lin = await enterWorld(t, server, "Lin");
    const tab = await Tab.open(browser, server);
    await tab.follow("去冒险");
    await tab.fill("角色名", "小雨");
    await tab.press("创建角色");
    await tab.press("以 小雨 进入");
    await tab.region("小雨").waitFor();
    const at = () => seenBy(lin, "小雨")?.at ?? [0, 0];
    const [x, y] = await until(() => seenBy(lin, "小雨")?.at);

    await tab.page.touchscreen.tap(90, 400);
    await until(() => at()[0] < x - 150);
    const finger = await browser.newCDPSession(tab.page);
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 450 }] });
    await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 100, y: 500 }] });
    await until(() => at()[1] > y + 100);
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    await tab.button("治疗").tap();
    await tab.button("治疗").getByRole("timer").waitFor();
    await tab.button("商店").tap();
    await tab.sees("铁剑");
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
  }));
