import type { Command } from "commander";
import { addLevelOptions, type LevelFlags } from "./level-options.ts";
import { addPortOption, listen } from "./listen.ts";
import { addMapOptions, findMapFlags, type MapFlags } from "./map-files.ts";

/** Adds `surefoot play [file]`. */
export function addPlayCommand(program: Command): void {
  const command = program
    .command("play")
    .description("walk a level or a tile map in the browser")
    .argument("[file]", "a glTF, GLB, OBJ, Tiled or LDtk file; without one, the built-in island")
    .option("--findings <file>", "show the findings in a report of `surefoot check`, or in what its --save wrote")
    .option("--watch <id>", "play the capture of one of those findings");
  addMapOptions(addLevelOptions(addPortOption(command))).action(
    async (
      file: string | undefined,
      flags: LevelFlags & MapFlags & { port: number; findings?: string; watch?: string },
    ) => {
      const { createPlaygroundServer } = await import("./playground-server.ts");
      const { port, scale, up, findings, watch } = flags;
      const map = file === undefined ? undefined : await findMapFlags(file, flags);
      const url = await listen(await createPlaygroundServer({ level: file, map, scale, up, findings, watch }), port);
      console.log(`The playground is at ${url}\nPress Ctrl+C to stop.`);
    },
  );
}
