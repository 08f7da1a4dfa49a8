import assert from "node:assert/strict";
import { test } from "node:test";
import type { RoomView } from "@parlor/client";
import { en } from "../src/i18n/en.js";
import { zh } from "../src/i18n/zh.js";
import { plainCommentary } from "../src/plain/view.js";
import { roomNews } from "../src/room/commentary.js";
import type { Table } from "../src/room/table.js";

/** Ada has an account and sits in seat 0. Both have won. */
function finishedWith(lin: object): RoomView {
  const seats = [
    { player: "p1", name: "Ada", guest: false, online: true },
    { player: "p2", name: "Lin", guest: true, online: true, ...lin },
  ];
  return { phase: "over", seat: 0, seats, result: { winners: [0, 1], reason: "", scores: [] } } as unknown as RoomView;
}

test("news of a room marks a guest in both languages, and no account", () => {
  const news = (lin: object, text = en) => roomNews({ room: finishedWith(lin), ended: null } as Table, text);
  assert.equal(news({ ready: true }), "Lin (guest) wants a rematch.");
  assert.equal(news({ ready: true }, zh), "Lin（游客） 想再来一局。");
  assert.equal(news({ ready: true, guest: false }), "Lin wants a rematch.");
  assert.match(news({ online: false }) ?? "", /^Lin \(guest\) lost the connection/);
});

test("a list of winners marks each guest", () => {
  assert.equal(plainCommentary(finishedWith({}), en).headline, "Won by Ada, Lin (guest)");
});
