import { once } from "node:events";
import { type AddressInfo, isIPv6, type Server } from "node:net";
import { type Command, InvalidArgumentError } from "commander";

const DEFAULT_PORT = 4747;
const MAX_PORT = 65535;
export const LOOPBACK = "127.0.0.1";
const FOREIGN = ["EADDRNOTAVAIL", "ENOTFOUND", "EAI_AGAIN"];
const CAUSES: Record<string, string> = { EADDRINUSE: "is in use", EACCES: "is reserved" };

/** Adds `--port` to a command that listens. */
export function addPortOption(command: Command): Command {
  return command.option("--port <number>", "the port to listen on; 0 picks a free one", parsePort, DEFAULT_PORT);
}

/** Starts a server, on loopback by default, and gives its URL. */
export async function listen(server: Server, port: number, host = LOOPBACK): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    const code = (cause as NodeJS.ErrnoException).code ?? "";
    if (FOREIGN.includes(code)) throw new Error(`--host ${host} is not an address of this machine.`, { cause });
    const reason = CAUSES[code];
    if (!reason) throw cause;
    throw new Error(`port ${port} ${reason}. Choose another with --port, or pass --port 0 for any free one.`, {
      cause,
    });
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${MAX_PORT}.`);
}
