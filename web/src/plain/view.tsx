import type { RoomView } from "@parlor/client";
import { createElement } from "preact";
import type { Text } from "../i18n/en.js";
import { useText } from "../i18n/language.js";
import { beforeMatch, type Commentary, voidMatch } from "../room/commentary.js";
import { isVoid } from "../room/outcome.js";
import { nameInSeat } from "../room/players.js";
import { writeJson } from "./json.js";
import { plainWords } from "./words.js";

/** A view exactly as it came, a field on each line, which may break at a comma. */
export function PlainView({ view }: { view: unknown }) {
  const words = plainWords(useText());
  return (
    <section aria-label={words.view}>
      <h3 class="label">{words.view}</h3>
      <dl class="plain-view">
        {Object.entries(view ?? {}).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>{" "}
            <dd>
              {writeJson(value)
                .split(/(?=,)/)
                .flatMap((part) => [part, createElement("wbr", null)])}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function plainCommentary(room: RoomView, text: Text): Commentary {
  const words = plainWords(text);
  if (room.phase === "waiting") return beforeMatch(room, text);
  if (!room.result) return { headline: words.running };
  if (isVoid(room.result)) return voidMatch(text);
  const { winners, reason, scores } = room.result;
  const names = winners.map((seat) => nameInSeat(room, seat, text)).join(text.lobby.and);
  return {
    headline: winners.length === 0 ? words.draw : words.won(names),
    detail: [reason, scores.length > 0 && words.scores(scores.join(" : "))].filter(Boolean).join(" · "),
  };
}
