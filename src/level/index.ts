export { type ClipOptions, loadClips } from "./clips.ts";
export { LevelError } from "./errors.ts";
export type { Level, LevelBytes, LevelFormat, LevelOptions, LevelSource, Spawn } from "./level.ts";
export { loadLevel } from "./load.ts";
