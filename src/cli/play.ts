import type { Command } from "commander";
import { addLevelOptions, type LevelFlags } from "./level-options.ts";
import { addPortOption, listen } from "./listen.ts";

/** Adds `surefoot play [level]`. */
export function addPlayCommand(program: Command): void {
  const command = program
    .command("play")
    .description("walk a level in the browser")
    .argument("[level]", "a glTF, GLB or OBJ file; without one, the built-in island");
  addLevelOptions(addPortOption(command)).action(
    async (level: string | undefined, { port, scale, up }: LevelFlags & { port: number }) => {
      const { createPlaygroundServer } = await import("./playground-server.ts");
      const url = await listen(await createPlaygroundServer({ level, scale, up }), port);
      console.log(`The playground is at ${url}\nPress Ctrl+C to stop.`);
    },
  );
}
