import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { BrowserContext } from "playwright-core";
import { openMatch, PHONE, play, Tab, withBrowser } from "./support/browser.js";
import { finishMatch, finishRatedMatch, register, signIn, startMatch } from "./support/clients.js";
import { startServer } from "./support/server.js";

/** Opens, by its link, the replay of H8 H9 I8 I9 and Black's resignation. */
async function openReplay(t: TestContext, browser: BrowserContext): Promise<Tab> {
  const server = await startServer(t);
  const [ada, lin] = [await register(t, server, "Ada"), await signIn(t, server, "Lin")];
  await startMatch(ada, lin);
  for (const x of [7, 8]) {
    await ada.act({ do: "place", x, y: 7 });
    await lin.act({ do: "place", x, y: 8 });
  }
  await ada.act({ do: "resign" });
  const tab = await Tab.open(browser, server, `?match=${ada.room?.match_id}`);
  await tab.sees("Start of the match");
  return tab;
}

test("a profile counts matches, pages through them newest first, and leads to a replay", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const ada = await register(t, server, "Ada");
    for (let n = 1; n <= 8; n++) {
      const rival = await signIn(t, server, `Rival ${n}`);
      await finishRatedMatch(ada, rival, n <= 2 ? ada : rival);
    }
    const tab = await Tab.open(browser, server, `?player=${ada.identity?.player}`);
    const entries = async () =>
      (await tab.page.getByRole("listitem").allInnerTexts()).map(
        (entry) => entry.replace(/\s+/g, " ").split(" Gomoku")[0],
      );

    await tab.sees("vs Rival 8");
    assert.deepEqual(await tab.page.getByRole("definition").allInnerTexts(), ["8", "6", "75%", "1801"]);
    assert.deepEqual(
      await entries(),
      [8, 7, 6, 5, 4, 3].map((n) => `Won vs Rival ${n} Guest`),
    );
    assert.equal(await tab.button("Sign out").count(), 0, "the profile is someone else's");
    await tab.press("Next");
    await tab.sees("vs Rival 1");
    assert.deepEqual(await entries(), ["Lost vs Rival 2 Guest", "Lost vs Rival 1 Guest"]);
    assert.ok(await tab.button("Next").isDisabled());
    await tab.press("Previous");
    await tab.sees("vs Rival 8");

    await tab.follow("Replay");
    await tab.follow("Rival 8");
    await tab.sees("Playing as a guest");
    await tab.sees("vs Ada");
    await tab.page.goBack();
    await tab.sees("Start of the match");
  }));

test("a replay steps by buttons, slider and keyboard, and the board follows", (t) =>
  withBrowser({ reducedMotion: "reduce" }, async (browser) => {
    const tab = await openReplay(t, browser);
    const picture = () => tab.page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    await tab.press("Step forward");
    await tab.sees("Black played H8.");
    const oneStone = await picture();
    await tab.press("To the end");
    await tab.sees("White wins");
    await tab.sees("5 / 5");
    assert.notEqual(await picture(), oneStone);
    await tab.press("Step back");
    await tab.sees("White played I9.");
    await tab.page.getByRole("slider").fill("1");
    await tab.sees("Black played H8.");
    assert.equal(await picture(), oneStone);

    for (const [key, shown] of [
      ["ArrowRight", "White played H9."],
      ["End", "Black resigned."],
      ["ArrowRight", "Black resigned."],
      ["ArrowLeft", "White played I9."],
      ["Home", "Start of the match"],
    ] as const) {
      await tab.page.keyboard.press(key);
      await tab.sees(shown);
    }
  }));

test("a replay plays by itself, pauses, stops at the end and starts over", (t) =>
  withBrowser({}, async (browser) => {
    await browser.clock.install({ time: 0 });
    const tab = await openReplay(t, browser);
    await browser.clock.pauseAt(60 * 60 * 1000);
    const step = async () => {
      await browser.clock.runFor(800);
      return tab.page.getByRole("slider").inputValue();
    };

    await tab.page.keyboard.press("Space");
    assert.deepEqual([await step(), await step()], ["1", "2"]);
    await tab.press("Pause");
    assert.equal(await step(), "2");
    await tab.press("Play");
    assert.deepEqual([await step(), await step(), await step(), await step()], ["3", "4", "5", "5"]);
    await tab.press("Play");
    assert.equal(await step(), "1");
  }));

test("the end of a match offers its replay, and a rematch brings the player back", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const [ada, lin] = await openMatch(browser, server);
    await play(ada, lin, "H8 H9");
    assert.equal(await ada.page.getByRole("link", { name: "Replay" }).count(), 0);
    await lin.confirm("Resign");
    await ada.press("Rematch");
    await ada.follow("Replay");
    await ada.sees("Back to room");

    const friend = await Tab.open(browser, await ada.page.getByLabel("Link to this replay").inputValue());
    await friend.press("To the end");
    await friend.sees("White resigned.");

    await lin.press("Rematch");
    await lin.place("A1");
    await ada.seesPoint("A1, Black, last move");
    assert.equal(ada.page.url(), await ada.invitationLink());
  }));

test("a link to a running match shows nothing of it until it is over", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const ada = await signIn(t, server, "Ada");
    await startMatch(ada, await signIn(t, server, "Lin"));
    const tab = await Tab.open(browser, server, `?match=${ada.room?.match_id}`);
    await tab.sees("There is no such replay.");
    await ada.act({ do: "resign" });
    await tab.press("Try again");
    await tab.sees("Start of the match");
  }));

test("long names that look like markup show as text, and fit a phone, on every page", (t) =>
  withBrowser(PHONE, async (browser) => {
    const [own, other] = ["<script>alert(1)</script>WWWWWWW", "<img/src=x/onerror=alert(1)>WWWW"];
    const server = await startServer(t);
    const rival = await register(t, server, other);
    await finishMatch(await register(t, server, own), rival, rival);
    const shows = async (tab: Tab, text: string) => {
      await tab.sees(text);
      assert.equal(await tab.page.locator("body :is(script, img):not(.brand img)").count(), 0);
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport?.width);
    };

    const tab = await Tab.open(browser, server);
    await tab.signIn(own);
    await shows(tab, `Playing as ${own}`);
    await tab.follow(own);
    await shows(tab, `vs ${other}`);
    await tab.follow("Replay");
    await shows(tab, "Start of the match");
    await tab.follow(other);
    await shows(tab, `vs ${own}`);

    const second = await Tab.open(browser, server);
    await shows(second, `Continue as ${own}`);
    await second.press(`Continue as ${own}`);
    await shows(tab, `${own} is signed in on another tab`);
  }));
