// Starts real servers on loopback. Whoever starts one stops it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { listen } from "../src/cli/listen.ts";
import { programPath, rootPath } from "./needs.ts";

export interface Started {
  readonly url: string;
  readonly child: ChildProcess;
  /** Resolves once it has gone. */
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Resolves to the first match of `ready` in what the program prints, as its `url`. */
function startProgram(program: string, args: string[], ready: RegExp): Promise<Started> {
  const child = spawn(program, args, { cwd: rootPath() });
  const exit = once(child, "exit");
  async function stop(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    child.kill(signal);
    await exit;
  }
  return new Promise((resolve, reject) => {
    let output = "";
    function read(text: Buffer): void {
      output += text;
      const url = output.match(ready)?.[0];
      if (url) resolve({ url, child, stop });
    }
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exit.then(([code]) => reject(new Error(`${args.join(" ")} ended with ${code}: ${output}`)), reject);
  });
}

/** Runs Node, and resolves once it has printed an address. */
export function startNode(...args: string[]): Promise<Started> {
  return startProgram(process.execPath, args, /http:\/\/\S+\//);
}

/** Runs a TypeScript file of the checkout against the library's source. */
export function startSource(file: string, ...args: string[]): Promise<Started> {
  return startNode("--conditions=surefoot-source", "--import", "tsx", rootPath(file), ...args);
}

/** A Redis of its own, which stores nothing on disk. Guard tests that use it with `has("redis")`. */
export async function startRedis(): Promise<Started> {
  const probe = createServer();
  const { port } = new URL(await listen(probe, 0));
  await once(probe.close(), "close");
  const args = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--appendonly", "no"];
  const redis = await startProgram(programPath("redis"), args, /Ready to accept connections/i);
  return { ...redis, url: `redis://127.0.0.1:${port}` };
}
