// The one way in which commands write files: whole or not at all, and never over what they read.
import { type BigIntStats, constants } from "node:fs";
import { access, readlink, realpath, stat, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { Readable } from "node:stream";
import { blame, explainFileError } from "./errors.ts";

/** A file that a command reads or writes. */
export interface FileUse {
  path: string;
  /** What messages call it, such as "the level". */
  role: string;
}

/** Where a write to a path would go. */
export interface Target {
  /** With no links in it. */
  path: string;
  /** Of what is there now, if anything is. */
  stats?: BigIntStats;
}

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  return error.code === "ENOENT" ? undefined : explainFileError(error);
}

/** `realpath`, for a file that may not exist yet. */
async function followLinks(path: string): Promise<string> {
  const real = await realpath(path).catch(ignoreMissing);
  if (real) return real;
  if (dirname(path) === path) throw new Error("there is no such folder.");
  const folder = await followLinks(dirname(path));
  const link = await readlink(path).catch(() => undefined);
  if (link === undefined) return join(folder, basename(path));
  // Not `join`, which would cancel a ".." against a folder that is itself a link.
  return followLinks(isAbsolute(link) ? link : folder + sep + link);
}

export async function findTarget(file: string): Promise<Target> {
  const stats = await stat(file, { bigint: true }).catch(ignoreMissing);
  // The links to a pipe, such as /dev/stdout, end in no path.
  if (stats && !stats.isFile()) return { path: file, stats };
  const path = await followLinks(file);
  return { path, stats: await stat(path, { bigint: true }).catch(ignoreMissing) };
}

/** The same for every name of one file. A file to come has only its path, in which many disks ignore case. */
function identify({ path, stats }: Target): string {
  return stats?.ino ? `${stats.dev}:${stats.ino}` : path.normalize().toLowerCase();
}

/** Throws unless each output can be written without harm to an input or to another output. */
export async function checkOutputs(outputs: readonly FileUse[], inputs: readonly FileUse[]): Promise<void> {
  const roles = new Map<string, string>();
  for (const { path, role } of inputs) roles.set(identify(await blame(path, () => findTarget(path))), role);
  const places: string[] = [];
  for (const { path, role } of outputs) {
    await blame(path, async () => {
      const target = await findTarget(path);
      if (target.stats?.isDirectory() || path.endsWith("/")) throw new Error("it is a folder. Give a file.");
      if (target.stats && !target.stats.isFile()) return;
      const other = roles.get(identify(target));
      if (other) throw new Error(`writing ${role} there would replace ${other}. Choose another name.`);
      const place = target.path + sep;
      if (places.some((it) => it.startsWith(place) || place.startsWith(it))) {
        throw new Error("one name cannot be both a file and a folder. Choose another.");
      }
      // Renaming over a file takes no notice of its permissions.
      if (target.stats) await access(target.path, constants.W_OK).catch(explainFileError);
      roles.set(identify(target), role);
      places.push(place);
    });
  }
}

/** Makes the folder if need be. A file that is replaced keeps its permissions, and links to it still lead to it. */
export function writeOutput(file: string, text: string): Promise<void> {
  return blame(file, async () => {
    const { path, stats } = await findTarget(file);
    // A pipe or device holds nothing to lose, and must not be replaced by a file.
    if (stats && !stats.isFile()) return writeFile(path, text).catch(explainFileError);
    // It takes over Ctrl+C and other signals, so it is loaded once the long work is done.
    const atomically = await import("atomically");
    // Given a string, it would take a short write on a disk that fills up for a whole one. A stream writes on.
    await atomically.writeFile(path, Readable.from(text)).catch(explainFileError);
  });
}
