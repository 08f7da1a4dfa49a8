import type { Client, EndedMatch } from "@parlor/client";
import { useLayoutEffect, useState } from "preact/hooks";
import { gameName } from "../games.js";
import type { Text } from "../i18n/en.js";
import { useText } from "../i18n/language.js";
import { Link } from "../ui/link.js";
import { useNotice } from "../ui/notices.js";
import { outcomeFor, placeOf } from "./outcome.js";

/** Tells how a match ended that the user did not see to its end, until that is dismissed. */
export function MissedResult({ client }: { client: Client }) {
  const text = useText();
  const notify = useNotice();
  const [missed, setMissed] = useState<readonly EndedMatch[]>([]);

  useLayoutEffect(
    () =>
      client.on("result", (ended) => {
        // A user who ends a match by leaving it needs no more than a word.
        const isLeaving =
          client.status.state === "online" &&
          client.room?.phase === "playing" &&
          client.room.match_id === ended.match_id;
        if (isLeaving) notify(describe(ended, text));
        else setMissed((last) => [...last, ended]);
      }),
    [client, notify, text],
  );

  const [first] = missed;
  if (!first) return null;
  return (
    <div class="missed-result" role="status">
      <p>{describe(first, text)}</p>
      {first.match_id !== null && (
        <Link to={{ name: "replay", match: first.match_id }} class="button small">
          {text.replay.title}
        </Link>
      )}
      <button type="button" class="small" onClick={() => setMissed((last) => last.slice(1))}>
        {text.link.dismiss}
      </button>
    </div>
  );
}

function describe({ game, seat, result }: EndedMatch, text: Text): string {
  const place = placeOf(seat, result);
  const outcome = place ? text.result.came(text.result.place(place)) : text.result.outcomes[outcomeFor(seat, result)];
  return `${text.result.ended(gameName(game, text))} ${outcome}`;
}
