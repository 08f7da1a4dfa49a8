// This page plays any game, so it has no version of its own. A developer gives it one with `?version=`.

import { parameter } from "./address.js";
import { preferences } from "./storage.js";

const PREFERENCE = "parlor.version";
export const MAX_VERSION_LENGTH = 32;

/** The browser keeps it, because the page's own links and invitations leave it out. */
export function clientVersion(): string | undefined {
  const given = parameter("version")?.slice(0, MAX_VERSION_LENGTH);
  if (given) preferences.setItem(PREFERENCE, given);
  return given ?? preferences.getItem(PREFERENCE) ?? undefined;
}

export function reloadAsVersion(version: string): void {
  const url = new URL(location.href);
  url.searchParams.set("version", version);
  location.replace(url);
}
