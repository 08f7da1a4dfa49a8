import assert from "node:assert/strict";
import { test } from "node:test";
import { play, Tab, withBrowser } from "./support/browser.js";
import { startServer } from "./support/server.js";

test("an account and a guest finish their match after the server is killed, and it is recorded once", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const ada = await Tab.open(browser, server, "?page=register");
    await ada.sendCredentials("Ada");
    await ada.sees("Playing as Ada");
    const lin = await Tab.open(browser, server);
    await lin.fill("Your name", "Lin");
    for (const tab of [ada, lin]) {
      await tab.page.getByLabel("Let bots fill the table").uncheck();
      await tab.region("Gomoku").getByRole("button", { name: "Play" }).click();
    }
    await ada.button("Resign").waitFor();
    const [black, white] = (await ada.page.getByText("Your turn").isVisible()) ? [ada, lin] : [lin, ada];
    await play(black, white, "H8 H9 I8 I9");

    await server.crash();
    for (const tab of [ada, lin]) await tab.sees("Reconnecting…");
    await server.restart();
    for (const tab of [ada, lin]) {
      await tab.sees("Online");
      await tab.seesPoint("I9, White, last move");
    }

    await play(black, white, "J8 J9 K8 K9 L8");
    await black.sees("You win");
    await white.sees("You lose");

    await lin.follow("Replay");
    await lin.sees("0 / 9");
    await ada.follow("Ada");
    await ada.sees("vs Lin");
    const record = ada === black ? ["1", "1", "100%", "1605"] : ["1", "0", "0%", "1395"];
    assert.deepEqual(await ada.page.getByRole("definition").allInnerTexts(), record);
  }));
