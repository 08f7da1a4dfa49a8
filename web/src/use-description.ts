import type { Client, GameDescription } from "@parlor/client";
import { useCallback } from "preact/hooks";
import { type Loading, useLoading } from "./ui/loading.js";

export function useDescription(client: Client, game: string): Loading<GameDescription> {
  return useLoading(useCallback(() => client.call("game.describe", { game }), [client, game]));
}
