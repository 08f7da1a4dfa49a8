import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./process.js";

export const read = (path: string): string => readFileSync(join(REPOSITORY, path), "utf8");

/** Gives the code that a page of the manual shows in that language. */
export function blocksOf(page: string, language: string): string[] {
  return [...read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1] ?? "");
}
