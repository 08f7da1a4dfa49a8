// The address bar names the page, so that each can be linked to, reloaded and gone back from.

import { useLayoutEffect, useState } from "preact/hooks";

export type Page =
  | { name: "home" | "sign-in" | "register" | "heroes" }
  | { name: "profile"; player: string }
  | { name: "replay"; match: string }
  | { name: "leaderboard" | "playground"; game: string };

/** The lobby, or the room that the user is in. */
export const HOME: Page = { name: "home" };

function currentPage(): Page {
  const [match, player, game, tried, name] = ["match", "player", "leaderboard", "playground", "page"].map(parameter);
  if (match) return { name: "replay", match };
  if (player) return { name: "profile", player };
  if (game) return { name: "leaderboard", game };
  if (tried) return { name: "playground", game: tried };
  return name === "sign-in" || name === "register" || name === "heroes" ? { name } : HOME;
}

export function addressOf(page: Page): string {
  if (page.name === "replay") return address({ match: page.match });
  if (page.name === "profile") return address({ player: page.player });
  if (page.name === "leaderboard" || page.name === "playground") return address({ [page.name]: page.game });
  // An invitation survives a detour to sign in.
  return address({ page: page.name === "home" ? null : page.name, room: invitedRoom() });
}

export function goTo(page: Page, how: "pushState" | "replaceState" = "pushState"): void {
  if (addressOf(page) === location.href) return;
  history[how](null, "", addressOf(page));
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

export function usePage(): Page {
  const [page, setPage] = useState(currentPage);
  useLayoutEffect(() => {
    const follow = () => setPage(currentPage());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return page;
}

export function serverAddress(): string {
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  return url.href;
}

export function invitationLink(room: string): string {
  return address({ room });
}

export function invitedRoom(): string | null {
  return parameter("room");
}

/** Keeps the home page's address usable as an invitation. */
export function showInAddressBar(room: string | null): void {
  // Safari throws when history is changed too often.
  if (currentPage() === HOME && room !== invitedRoom()) history.replaceState(null, "", address({ room }));
}

export function parameter(name: string): string | null {
  return new URLSearchParams(location.search).get(name) || null;
}

function address(parameters: Record<string, string | null>): string {
  const url = new URL(location.pathname, location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== null) url.searchParams.set(name, value);
  }
  return url.href;
}
