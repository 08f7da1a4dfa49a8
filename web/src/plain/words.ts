import type { GameDescription } from "@parlor/client";
import type { Text } from "../i18n/en.js";

const en = {
  tagline: "It has no screen of its own, so it is played with forms.",
  playground: "Playground",
  intro: "Every seat of one room, side by side. Each is a client of its own, and gets only its own view.",
  open: "Open a room",
  reopen: "Open a new room",
  players: "Players",
  everySeat: "every seat",
  addPlayer: "Add a player",
  world: "This page cannot enter that world. Write a client for it, with the TypeScript or the Unity SDK.",
  frameSync: "This page cannot play a frame-sync game, because the rules run in the game's own client.",
  seat: (seat: number) => `Seat ${seat}`,
  watcher: "Watcher",
  view: "View",
  commands: "Commands",
  steer: "Hold",
  control: "Control",
  log: "Events and refusals",
  quiet: "None so far.",
  takeBack: "Take the seat back",
  leftOut: "default",
  aNumber: "a number",
  notJson: (field: string) => `${field}: this is not JSON`,
  running: "The match is running",
  mayJoin: "It has started without you. You can still join it.",
  mustWait: "It has started without you. You keep your seat for the next one.",
  standings: "Standings",
  won: (names: string) => `Won by ${names}`,
  draw: "Draw",
  scores: (scores: string) => `scores ${scores}`,
};

const zh: typeof en = {
  tagline: "它没有自己的界面，用表单来玩。",
  playground: "试验场",
  intro: "同一个房间的所有座位并排显示。每个座位都是独立的客户端，只能看到自己的视图。",
  open: "开一个房间",
  reopen: "开一个新房间",
  players: "玩家人数",
  everySeat: "坐满",
  addPlayer: "添加玩家",
  world: "本页面无法进入这个世界。请用 TypeScript 或 Unity SDK 为它编写客户端。",
  frameSync: "本页面不能玩帧同步游戏，因为规则在游戏自己的客户端里运行。",
  seat: (seat) => `座位 ${seat}`,
  watcher: "观众",
  view: "视图",
  commands: "命令",
  steer: "保持",
  control: "操作",
  log: "事件与拒绝",
  quiet: "暂时没有。",
  takeBack: "收回座位",
  leftOut: "默认",
  aNumber: "数字",
  notJson: (field) => `${field}：不是 JSON`,
  running: "对局进行中",
  mayJoin: "本局开始时你未准备，现在仍可加入。",
  mustWait: "本局开始时你未准备，座位会保留到下一局。",
  standings: "名次",
  won: (names) => `${names} 获胜`,
  draw: "平局",
  scores: (scores) => `得分 ${scores}`,
};

export function plainWords({ language }: Text): typeof en {
  return language.tag === "en" ? en : zh;
}

/** Says why forms are not enough to play a game. It is null if they are. */
export function whyUnplayable(game: GameDescription | undefined, text: Text): string | null {
  if (game?.world) return plainWords(text).world;
  return game?.frame_sync ? plainWords(text).frameSync : null;
}
