import type { Command } from "commander";
import { addLevelOptions, type LevelFlags } from "../level-options.ts";
import { addMapOptions, findMapFlags, type MapFlags } from "../map-files.ts";
import { describeLevel, reportLevel } from "./level.ts";
import { describeMap, reportMap } from "./map.ts";

/** Adds `surefoot info FILE`. */
export function addInfoCommand(program: Command): void {
  const command = program
    .command("info")
    .description("report what is read from a level or a tile map")
    .argument("<file>", "a glTF, GLB, OBJ, Tiled or LDtk file, by path or URL")
    .option("--json", "print JSON instead of text");
  addMapOptions(addLevelOptions(command)).action(
    async (file: string, flags: LevelFlags & MapFlags & { json?: boolean }) => {
      const mapFlags = await findMapFlags(file, flags);
      if (mapFlags) {
        const map = await (await import("../../tilemap/index.ts")).loadTileMap(file, { ...mapFlags, stream: false });
        console.log(flags.json ? JSON.stringify(reportMap(file, map), null, 2) : describeMap(file, map));
        return;
      }
      const { loadLevel } = await import("../../level/index.ts");
      const level = await loadLevel(file, { scale: flags.scale, up: flags.up });
      console.log(flags.json ? JSON.stringify(reportLevel(file, level), null, 2) : describeLevel(file, level));
    },
  );
}
