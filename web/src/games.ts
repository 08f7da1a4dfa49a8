import type { Client } from "@parlor/client";
import { useCallback } from "preact/hooks";
import { ARPG } from "./arpg/view.js";
import { arpgWords } from "./arpg/words.js";
import { doudizhu } from "./doudizhu/game.js";
import type { Game } from "./game.js";
import { gomoku } from "./gomoku/game.js";
import type { Text } from "./i18n/en.js";
import { jungle } from "./jungle/game.js";
import { plainGame } from "./plain/game.js";
import { useLoading } from "./ui/loading.js";

/** The games that have a screen. One that is added here gets its tile, its rooms, replays and leaderboard. */
export const GAMES: readonly Game[] = [doudizhu, gomoku, jungle];

const BUILT_IN = [...GAMES.map(({ id }) => id), ARPG, "lockstep", "relay"];

export function gameOf(id: string): Game {
  return GAMES.find((game) => game.id === id) ?? plainGame(id);
}

export function gameName(id: string, text: Text): string {
  return id === ARPG ? arpgWords(text).name : gameOf(id).about(text).name;
}

/** The games that this server's author has added. */
export async function ownGames(client: Client): Promise<string[]> {
  const { games } = await client.call("game.list", {});
  return games.filter((id) => !BUILT_IN.includes(id));
}

export function useOwnGames(client: Client): Game[] {
  return useLoading(useCallback(() => ownGames(client), [client])).value?.map(plainGame) ?? [];
}
