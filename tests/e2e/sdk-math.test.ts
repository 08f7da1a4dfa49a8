import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { MATH_VECTORS } from "../../sdk/js/test/math-vectors.js";
import { withBrowser } from "./support/browser.js";
import { REPOSITORY } from "./support/process.js";

declare const math: Record<string, (...args: number[]) => number>;

test("minified and in a browser, each function of math gives the bits that the server's does", async () => {
  const { outputFiles } = buildSync({
    entryPoints: [join(REPOSITORY, "sdk/js/src/math/index.ts")],
    bundle: true,
    minify: true,
    globalName: "math",
    write: false,
  });
  await withBrowser({}, async (browser) => {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0]?.text });
    const results = await page.evaluate((lines) => lines.map(({ call, args }) => math[call]?.(...args)), MATH_VECTORS);
    assert.deepEqual(
      results,
      MATH_VECTORS.map(({ result }) => result),
    );
  });
});
