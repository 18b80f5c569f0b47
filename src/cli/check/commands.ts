// The command lines that the report and the terminal spell out for one finding.

import type { Finding } from "../../audit/index.ts";
import type { Commands } from "../../audit/report/page.ts";
import type { CheckFlags } from "./check.ts";

const PROGRAM = "npx --no -- surefoot";
const DEFAULT_BASELINE = "accepted.json";

/** One word for a POSIX shell or, on Windows, for PowerShell. Both take what is between single quotes as it is. */
export function quote(word: string, platform = process.platform): string {
  if (/^[\w./:=+-]+$/.test(word)) return word;
  return `'${platform === "win32" ? word.replace(/['‘’‚‛]/g, "$&$&") : word.replaceAll("'", "'\\''")}'`;
}

function formatCommand(verb: string, level: string, options: [name: string, value: unknown][]): string {
  const given = options.filter(([, value]) => value !== undefined);
  const words = given.flatMap(([name, value]) => (value === true ? [`--${name}`] : [`--${name}`, String(value)]));
  return [PROGRAM, verb, ...[level.startsWith("-") ? `./${level}` : level, ...words].map((word) => quote(word))].join(
    " ",
  );
}

/** Accepting repeats every flag that changes what is found, since it checks the level again, and renews what Watch reads. */
export function listCommands(level: string, flags: CheckFlags, { id, capture }: Finding): Commands {
  const { scale, up, worldUp, setup, report, save } = flags;
  const loading: [string, unknown][] = [
    ["scale", scale === 1 ? undefined : scale],
    ["up", up === "y" ? undefined : up],
  ];
  const accept = formatCommand("check", level, [
    ...loading,
    ["world-up", worldUp && [worldUp.x, worldUp.y, worldUp.z].join()],
    ...(flags.solid ?? []).map((name): [string, string] => ["solid", `${name}`]),
    ["empty", flags.empty],
    ["level", flags.level],
    ["world", flags.world],
    ["all-levels", flags.allLevels],
    ["setup", setup],
    ["character", flags.character],
    ...Object.entries(flags.set ?? {}).map(([name, value]): [string, string] => ["set", `${name}=${value}`]),
    ["features", flags.features?.join()],
    ["budget", flags.budget],
    ["seed", flags.seed],
    ["report", report],
    ["save", save],
    ["baseline", flags.baseline ?? DEFAULT_BASELINE],
    ["accept", id],
  ]);
  // The playground opens only a file on disk, and runs no setup module.
  const canWatch = capture && (report ?? save) && !setup && !/^(https?|file|data):/i.test(level);
  const watch = formatCommand("play", level, [...loading, ["findings", report ?? save], ["watch", id]]);
  return canWatch ? { watch, accept } : { accept };
}
