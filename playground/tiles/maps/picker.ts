import { restoreGrid, saveGrid } from "surefoot/grid";
import type { MapLevel, TileMapOptions } from "surefoot/tilemap";
import { toPageAdvice } from "../../ui/advice.ts";
import { element } from "../../ui/dom.ts";
import { acceptDrops } from "../../ui/drops.ts";
import { showNotice } from "../../ui/notice.ts";
import { addButtons, addChooser, addNote, addReadout, addRow, addSection, attempt } from "../../ui/widgets.ts";
import type { Play } from "../play.ts";
import type { Scene } from "../scene.ts";
import { createTown } from "../town/town.ts";
import { addFiles, fetchServedMap, findMapFile, isImage, isPart, type MapFiles } from "./files.ts";
import { createSampleWorld, SAMPLE_WORLD } from "./sample-world.ts";

/** No level has this for its id. */
const ALL_LEVELS = "*";

/** Enough to open a map again, given its files. */
export interface MapChoice {
  file: string;
  options: TileMapOptions;
}

export interface MapPicker {
  /** The map in play, or null for the town. */
  readonly choice: MapChoice | null;
  /** Whether going back to an earlier visit's map would undo nothing that the visitor has chosen in this one. */
  mayResume(choice: MapChoice): boolean;
  /** Opens that map, asking for its file if need be, and then calls `done`. */
  resume(choice: MapChoice, done: () => void): Promise<void>;
}

/** Opens the map that the page was served with, and any that is dropped or chosen. */
export function addMapPicker(play: Play): MapPicker {
  const section = addSection("Map", { open: true });
  const name = addReadout(section, "Name");
  const levels = element("select", { ariaLabel: "Level" });
  const levelRow = section.appendChild(element("div", { className: "stack" }));
  addRow(levelRow, "Level", levels);
  addButtons(section, [
    ["Open files…", addChooser(section, "Map files", openFiles)],
    ["Town", returnToTown],
    ["World", openSampleWorld],
  ]);
  const note = addNote(section);

  /** The files of the map in play. */
  let shown: MapFiles | null = null;
  /** Those of a later map that has not loaded, so that a missing one can be dropped afterwards. */
  let unopened: MapFiles | null = null;
  let awaited: (MapChoice & { done(): void }) | null = null;
  let hasChosen = false;
  /** Counts requests, so that a slow load cannot replace a later one. */
  let requests = 0;

  function enter(scene: Scene, source: MapFiles | null, entries: MapLevel[] = [], level = ""): void {
    play.scene = scene;
    shown = source;
    name.value = scene.name;
    note.textContent = toPageAdvice(scene.note);
    levelRow.hidden = entries.length < 2;
    const chosen = entries.find(({ id }) => id === source?.options.level) ?? entries.find((it) => it.name === level);
    levels.replaceChildren(...entries.map((it) => new Option(it.name, it.id, it === chosen, it === chosen)));
    const isJoined = source?.options.allLevels === true;
    levels.append(new Option("All, as one map", ALL_LEVELS, isJoined, isJoined));
  }

  /** Leaves the map in play as it is if the new one cannot be read. */
  async function open(source: MapFiles, { keepsGame = false } = {}): Promise<void> {
    const request = ++requests;
    if (!keepsGame) unopened = source;
    showNotice(`Reading ${source.main.name}…`, { stay: true });
    try {
      // The town needs none of the readers.
      const { scene, map } = await (await import("./open.ts")).openMap(source);
      if (request !== requests) return;
      if (keepsGame) restoreGrid(scene.grid, saveGrid(play.scene.grid), { allowChangedMaps: true });
      else unopened = null;
      enter(scene, source, map.levels, map.name);
      showNotice(`Opened ${scene.name}. ${map.warnings[0] ?? ""}`, { stay: map.warnings.length > 0 });
    } catch (error) {
      if (request !== requests) return;
      for (const option of levels.options) option.selected = option.defaultSelected;
      throw error;
    }
    const resumed = awaited;
    awaited = null;
    if (resumed?.file === source.main.name) resumed.done();
  }

  async function openFiles(files: File[]): Promise<void> {
    if (files.length === 0) return;
    if ((shown || unopened) && files.every((file) => isImage(file) || isPart(file))) return supply(files);
    const main = await findMapFile(files);
    await choose({ main, files, options: awaited?.file === main.name ? awaited.options : {} });
  }

  /** No map fails for want of an image, so images alone are for the map in play. */
  async function supply(files: File[]): Promise<void> {
    unopened &&= addFiles(unopened, files);
    if (shown && (!unopened || files.every(isImage))) await open(addFiles(shown, files), { keepsGame: true });
    else if (unopened) await choose(unopened);
  }

  async function choose(source: MapFiles): Promise<void> {
    await open(source);
    hasChosen = true;
  }

  async function openSampleWorld(): Promise<void> {
    await choose(await createSampleWorld());
  }

  function returnToTown(): void {
    requests++;
    hasChosen = true;
    unopened = null;
    awaited = null;
    enter(createTown(), null);
  }

  levels.onchange = () => {
    levels.blur(); // Or the arrow keys would go on choosing levels.
    const change =
      levels.value === ALL_LEVELS ? { allLevels: true } : { allLevels: false, world: undefined, level: levels.value };
    attempt(() => shown && choose({ ...shown, options: { ...shown.options, ...change } }));
  };
  acceptDrops((files) => attempt(() => openFiles(files)));
  enter(play.scene, null);
  attempt(async () => {
    const served = await fetchServedMap();
    if (served && requests === 0) await open(served);
  });

  return {
    get choice() {
      return shown && { file: shown.main.name, options: shown.options };
    },
    mayResume: ({ file }) => !hasChosen && (!shown || shown.main.name === file),
    async resume(choice, done) {
      awaited = { ...choice, done };
      if (shown) return choose({ ...shown, options: choice.options });
      if (choice.file === SAMPLE_WORLD) return openSampleWorld();
      const ask = `Your last save is of ${choice.file}. Drop that file here or use “Open files”, and it will load.`;
      showNotice(`${ask} For the town's save, press “Town” and then “Load”.`, { stay: true });
    },
  };
}
