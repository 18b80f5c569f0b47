// Finds the file that a path means among those that the caller supplied. Their names may have folders, from any root,
// or none, as after a drop.
import { FileError, quote } from "./errors.ts";

const ADVICE = "Supply each under the path by which it is referred to, folders included.";

/** The names in a path. Letter case, the kind of slash and the spelling of accents differ between systems. */
function splitPath(path: string): string[] {
  const names: string[] = [];
  for (const name of path.normalize().toLowerCase().split(/[/\\]/)) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "." && name !== "") names.push(name);
  }
  return names;
}

function countSharedEnd(a: string[], b: string[]): number {
  let shared = 0;
  while (shared < Math.min(a.length, b.length) && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  return shared;
}

/** Whether two paths from one folder cannot mean one file. "a.tsx" and "../maps/a.tsx" may. */
function areDistinct(a: string[], b: string[]): boolean {
  const [namesA, namesB] = [a, b].map((names) => names.filter((name) => name !== ".."));
  const shared = countSharedEnd(namesA, namesB);
  const climbAlike = a.length - namesA.length === b.length - namesB.length;
  return shared < (climbAlike ? Math.max : Math.min)(namesA.length, namesB.length);
}

/** How well a supplied file's path fits the one that was written, which leads to `wanted`. Higher is better. */
function scoreFit(supplied: string, written: string, wanted: string[]): number {
  const names = splitPath(supplied);
  const shared = countSharedEnd(names, wanted);
  const isWhole = shared === names.length && shared === wanted.length;
  if (isWhole) return wanted.length + (supplied.endsWith(written) ? 3 : 2);
  return supplied === written ? wanted.length + 1 : shared;
}

/**
 * Returns what finds the one of `supplied` that a path from the main file's folder means. `main` is that file's own
 * path, or "". Where more than one file could be meant, it throws.
 */
export function createFileFinder(supplied: readonly string[], main: string): (path: string) => string | undefined {
  const byName = new Map<string | undefined, string[]>();
  for (const path of supplied) {
    const name = splitPath(path).at(-1);
    if (!byName.get(name)?.push(path)) byName.set(name, [path]);
  }
  const folder = splitPath(main).slice(0, -1).join("/");
  const resolve = (path: string): string[] => splitPath(`${folder}/${path}`);
  const takenBy = new Map<string, string>();

  return (path) => {
    const wanted = resolve(path);
    const namesakes = byName.get(wanted.at(-1)) ?? [];
    const scores = namesakes.map((it) => scoreFit(it, path, wanted));
    const best = scores.reduce((a, b) => Math.max(a, b), 0);
    const [found, rival] = namesakes.filter((_, i) => scores[i] === best);
    if (found === undefined) return undefined;
    if (rival !== undefined) {
      throw new FileError(`two of the files supplied could be it: ${quote(found)} and ${quote(rival)}. ${ADVICE}`);
    }
    const other = takenBy.get(found) ?? path;
    takenBy.set(found, other);
    if (!areDistinct(resolve(other), wanted)) return found;
    throw new FileError(`the one file supplied as ${quote(found)} cannot be both it and ${quote(other)}. ${ADVICE}`);
  };
}
