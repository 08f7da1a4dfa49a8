// Does what docs/tutorial.md says, in an empty folder, with the code that it shows.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csharpTest as test } from "../process/support/csharp.js";
import { boundedTest } from "../process/support/needs.js";
import { errorOf, outputOf, serve } from "../process/support/parlor.js";
import { scratchFolder } from "../process/support/scratch.js";
import { Tab, withBrowser } from "./support/browser.js";
import { blocksOf, read } from "./support/manual.js";

const blocks = blocksOf("docs/tutorial.md", "csharp");
const rules = blocks.slice(0, 5).join("\n");
const [kitTest = "", table] = blocks.slice(5);

boundedTest("the tutorial's code is that of the examples", async () => {
  assert.equal(rules, read("examples/csharp/highcard/HighCard.cs"));
  assert.equal(kitTest, read("examples/csharp/highcard/Tests/HighCardTest.cs"));
  assert.equal(table, read("examples/highcard-unity/HighCardTable.cs"));
});

test("the tutorial turns the starter into a card game while the server runs", async (t) => {
  const folder = join(scratchFolder(t), "Assets/HighCard");
  const save = (text: string) => writeFileSync(join(folder, "HighCard.cs"), text);
  await outputOf(t, "new", folder, "--lang", "csharp");
  const server = await serve(t, "--games", folder, "--watch");

  save(rules.replace("room.Random.Shuffle(deck);", "new System.Random();"));
  await server.prints(/HighCard\.cs\(\d+,\d+\): error PARLOR\d+: .*room\.Random/);
  save(rules);
  await server.prints(/wrote .*Serializers\.cs.*reloaded the game/s);
  assert.match(readFileSync(join(folder, "Generated/Serializers.cs"), "utf8"), /HighCard\.Trick/);
  await withBrowser({}, async (browser) => {
    const tab = await Tab.open(browser, `http://127.0.0.1:${server.port}/?playground=HighCard`);
    await tab.page.getByRole("button", { name: "Open a room" }).click();
    await tab.page.getByRole("button", { name: "play", exact: true }).first().waitFor();
  });

  writeFileSync(join(folder, "Tests/HighCardTest.cs"), kitTest);
  assert.match(await outputOf(t, "test", folder, "--playouts", "5"), /HighCard passes: [1-9]/);
  save(rules.replace("state.Hands[seat.Value]", "state.Hands[0]"));
  assert.match(await errorOf(t, "test", folder), /HighCard fails: a view changed with what its viewer must not know/);
});

test("the README's game passes the test kit", async (t) => {
  const folder = join(scratchFolder(t), "sticks");
  mkdirSync(folder);
  writeFileSync(join(folder, "Sticks.cs"), blocksOf("README.md", "csharp").join());
  assert.match(await outputOf(t, "test", folder, "--playouts", "10"), /sticks passes: [1-9]/);
});
