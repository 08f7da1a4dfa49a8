import type { Text } from "../i18n/en.js";

const en = {
  tagline: "It has no screen of its own, so it is played with forms.",
  playground: "Playground",
  intro: "Every seat of one room, side by side. Each is a client of its own, and gets only its own view.",
  open: "Open a room",
  reopen: "Open a new room",
  world: "A world is entered with a character, which this page does not have.",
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
  world: "进入世界需要角色，本页面没有角色。",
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
  won: (names) => `${names} 获胜`,
  draw: "平局",
  scores: (scores) => `得分 ${scores}`,
};

export function plainWords({ language }: Text): typeof en {
  return language.tag === "en" ? en : zh;
}
