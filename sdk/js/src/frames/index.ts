// `@parlor/client/frames` is an entry of its own, so that other games load neither the runner nor its SHA-256.

export type { FrameEvents } from "./match.js";
export { FrameReplay } from "./replay.js";
export type { Frame, FrameResult, FrameRules, FrameSetup } from "./rules.js";
export { FrameRunner, type FrameRunnerOptions } from "./runner.js";
