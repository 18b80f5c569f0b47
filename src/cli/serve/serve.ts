import { type Command, InvalidArgumentError } from "commander";
import { MIN_SNAPSHOT_BUDGET } from "../../net/wire/limits.ts";
import { reportFailure } from "../exit.ts";
import { addSetupOptions } from "../game-options.ts";
import { addPortOption, LOOPBACK } from "../listen.ts";
import type { ServeOptions } from "./game.ts";

const DEFAULT_ROOM_SIZE = 64;
const MAX_ROOM_SIZE = 10_000;

/** Adds `surefoot serve [level]`. */
export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("walk a level together: a multiplayer server and the playground")
    .argument("[level]", "a glTF, GLB or OBJ file; without one, the built-in island");
  addPortOption(command)
    .option("--host <address>", "the address to listen on; 0.0.0.0 lets other machines in", LOOPBACK)
    .option("--room-size <players>", "how many players share a room", parseRoomSize, DEFAULT_ROOM_SIZE)
    .option("--snapshot-budget <bytes>", "the most bytes of a snapshot; 1200 fits a datagram", parseBudget)
    .option("--redis <url>", "join the cluster of processes that share this Redis", parseRedis)
    .option("--public-address <host:port>", "where players reach this process, in a cluster", parseAddress);
  addSetupOptions(command).action(async (level: string | undefined, flags: ServeOptions) => {
    try {
      const { serveGame } = await import("./game.ts");
      const url = await serveGame({ ...flags, level });
      console.log(`The playground is at ${url}\nOpen it in two windows. Press Ctrl+C to stop.`);
    } catch (error) {
      reportFailure(error);
      // A client of Redis would go on retrying, and keep the process alive.
      process.exit();
    }
  });
}

function parseRoomSize(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_ROOM_SIZE) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_ROOM_SIZE}.`);
}

function parseBudget(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= MIN_SNAPSHOT_BUDGET) return Number(text);
  throw new InvalidArgumentError(`Give a whole number of bytes from ${MIN_SNAPSHOT_BUDGET} up, such as 1200.`);
}

function parseRedis(text: string): string {
  if (/^rediss?:\/\/./.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError("Give a URL such as redis://127.0.0.1:6379.");
}

function parseAddress(text: string): string {
  if (!text.includes("://") && URL.canParse(`ws://${text}`)) return text.replace(/\/$/, "");
  throw new InvalidArgumentError("Give a host with no scheme, such as game1.example.com:4747.");
}
