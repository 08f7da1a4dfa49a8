import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { REPOSITORY } from "../e2e/support/process.js";
import { csharpTest, type Edit, editFiles } from "./support/csharp.js";
import { errorOf, outputOf } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

const SAMPLES = { highcard: "HighCard", skirmish: "Skirmish", snowball: "Snowball" };
const example = (game: string) => join(REPOSITORY, "examples/csharp", game);

function filesIn(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => !name.endsWith(".meta") && !name.startsWith(".parlor") && statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

function copyOf(t: TestContext, game: string, ...edits: Edit[]): string {
  const copy = join(scratchFolder(t), game);
  cpSync(example(game), copy, { recursive: true });
  editFiles(copy, ...edits);
  return copy;
}

for (const [game, sample] of Object.entries(SAMPLES)) {
  test(`the sample ${sample} has a true copy of ${game} (scripts/codegen renews it)`, () => {
    assert.deepEqual(filesIn(join(REPOSITORY, "sdk/unity/Samples~", sample, game)), filesIn(example(game)));
  });

  csharpTest(`${game} has the code that the server generates (scripts/codegen renews it)`, async (t) => {
    const copy = copyOf(t, game);
    rmSync(join(copy, "Generated"), { recursive: true });
    await outputOf(t, "codegen", "--lang", "csharp", "--games", copy);
    assert.deepEqual(filesIn(join(example(game), "Generated")), filesIn(join(copy, "Generated")));
  });

  csharpTest(`${game} passes parlor test`, async (t) => {
    const output = await outputOf(t, "test", example(game), "--playouts", "5");
    assert.match(output, /passes: [1-9]\d* matches finished/);
  });

  csharpTest(`parlor test finds planted nondeterminism in ${game}`, async (t) => {
    // A text that has been saved and restored is equal to the literal, but is another object.
    const copy = copyOf(
      t,
      game,
      [`${sample}.cs`, "class State\n    {", 'class State { public string Mark = "new";'],
      [`${sample}.cs`, "{ Reason = ", '{ Reason = (object)state.Mark == (object)"new" ? "fresh" : '],
    );
    assert.match(await errorOf(t, "test", copy, "--playouts", "5"), /twin came out differently/);
  });
}

csharpTest("parlor test finds a planted leak of the other player's hand", async (t) => {
  const copy = copyOf(t, "highcard", ["HighCard.cs", "Hands[seat.Value]", "Hands[1 - seat.Value]"]);
  assert.match(await errorOf(t, "test", copy, "--playouts", "5"), /a view changed with what its viewer must not know/);
});
