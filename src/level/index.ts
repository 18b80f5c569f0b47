export { FileError } from "../base/files/errors.ts";
export type { FileSource } from "../base/files/source.ts";
export type { Instancing, LevelInstance } from "../world/level/instances.ts";
export { loadClips } from "./clips/clips.ts";
export { LevelError } from "./errors.ts";
export type { Level, LevelOptions, Spawn } from "./level.ts";
export { loadLevel } from "./load.ts";
