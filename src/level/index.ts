export { FileError } from "../base/files/errors.ts";
export type { FileBytes, FileOptions, FileSource } from "../base/files/source.ts";
export { type ClipSetOptions, loadClips } from "./clips/clips.ts";
export { LevelError } from "./errors.ts";
export type { Level, LevelFormat, LevelNode, LevelOptions, Spawn } from "./level.ts";
export { loadLevel } from "./load.ts";
