import { fork } from "node:child_process";
import { once } from "node:events";

// The collector stays on the main thread, where its helpers' spinning cannot inflate the CPU time.
// With no "surefoot-source" condition among these flags, "surefoot" is the built dist/.
const NODE_FLAGS = ["--import", import.meta.resolve("tsx"), "--expose-gc", "--single-threaded-gc"];

/**
 * Calls `measure` with each variant, one at a time and each in a new process, so that none inherits another's compiled
 * code or garbage. `measure` must be exported under its own name by the module at `moduleUrl` (`import.meta.url`).
 * Variants and results are plain data, which may hold typed arrays.
 */
export async function measureFresh<Variant, Result>(
  moduleUrl: string,
  measure: (variant: Variant) => Result | Promise<Result>,
  variants: Variant[],
): Promise<Result[]> {
  const results: Result[] = [];
  for (const variant of variants) {
    const child = fork(new URL("fresh-child.ts", import.meta.url), [moduleUrl, measure.name], {
      execArgv: NODE_FLAGS,
      serialization: "advanced",
      stdio: ["ignore", 2, 2, "ipc"], // Whatever an engine prints must not spoil --json.
    });
    const replies: Result[] = [];
    child.on("message", (reply) => replies.push(reply as Result));
    child.send({ variant });
    const [code, signal] = await once(child, "close");
    if (code !== 0 || replies.length === 0) throw new Error(`${measure.name} failed, ending with ${signal ?? code}.`);
    results.push(replies[0]);
  }
  return results;
}
