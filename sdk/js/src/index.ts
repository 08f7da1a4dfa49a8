export { Client, type ClientEvents, type ClientOptions } from "./client.js";
export type { Entities, EntityEvents } from "./entities.js";
export { ParlorError } from "./error.js";
export * as arpg from "./games/arpg.js";
export * as doudizhu from "./games/doudizhu.js";
export * as gomoku from "./games/gomoku.js";
export * as jungle from "./games/jungle.js";
export * as lockstep from "./games/lockstep.js";
export * as relay from "./games/relay.js";
export type { Angle, Vec } from "./geometry.js";
export * as geometry from "./geometry.js";
export * as math from "./math/index.js";
export { Predictor, type PredictorRules } from "./predictor.js";
export { ifUnused } from "./presence.js";
export type {
  ChatLine,
  EndedMatch,
  FramePush,
  Identity,
  MatchResult,
  Player,
  RoomProperties,
  RoomView,
  ScoreSheet,
  Seat,
  Tick,
} from "./protocol.js";
export type { Replay, ReplayFrame } from "./replay.js";
export type { AllRoutes, GeneratedRoutes, RoomKind, Routes, StoredCharacter } from "./route-types.js";
export * from "./routes/built-in.js";
export type { Status } from "./session.js";
export type { TokenStorage } from "./store.js";
export { teamOf } from "./teams.js";
export { TickClock } from "./tick-clock.js";
export { Track } from "./track.js";
