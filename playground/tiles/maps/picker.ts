import type { MapLevel } from "surefoot/tilemap";
import { element } from "../../ui/dom.ts";
import { acceptDrops } from "../../ui/drops.ts";
import { showNotice } from "../../ui/notice.ts";
import { addButtons, addChooser, addNote, addReadout, addRow, addSection, attempt } from "../../ui/widgets.ts";
import type { Play } from "../play.ts";
import type { Scene } from "../scene.ts";
import { createTown } from "../town/town.ts";
import { fetchServedMap, findMapFile, type MapFiles } from "./files.ts";

const IMAGE_NAME = /\.(png|jpe?g|webp|avif|gif|bmp)$/i;
const PART_NAME = /\.(tsx|tsj|tx|tj|ldtkl)$/i;

/** Opens the map that the page was served with, and any that is dropped or chosen. */
export function addMapPicker(play: Play): void {
  const section = addSection("Map", { open: true });
  const name = addReadout(section, "Name");
  const levels = element("select", { ariaLabel: "Level" });
  const levelRow = section.appendChild(element("div", { className: "stack" }));
  addRow(levelRow, "Level", levels);
  addButtons(section, [
    ["Open files…", addChooser(section, "Map files", openFiles)],
    ["Town", returnToTown],
  ]);
  const note = addNote(section);

  /** The latest files, kept even if they did not load, so that a missing one can be dropped afterwards. */
  let current: MapFiles | null = null;
  /** Counts requests, so that a slow load cannot replace a later one. */
  let requests = 0;

  function enter(scene: Scene, entries: MapLevel[] = [], level = ""): void {
    play.scene = scene;
    name.value = scene.name;
    note.textContent = scene.note;
    levelRow.hidden = entries.length < 2;
    levels.replaceChildren(...entries.map((entry) => new Option(entry.name, entry.id)));
    const chosen =
      entries.find(({ id }) => id === current?.options.level) ?? entries.find((entry) => entry.name === level);
    levels.value = chosen?.id ?? "";
  }

  async function open(source: MapFiles): Promise<void> {
    const request = ++requests;
    current = source;
    showNotice(`Reading ${source.main.name}…`, { stay: true });
    // The town needs none of the readers.
    const { scene, map } = await (await import("./open.ts")).openMap(source);
    if (request !== requests) return;
    enter(scene, map.levels, map.name);
    showNotice(`Opened ${scene.name}. ${map.warnings[0] ?? ""}`, { stay: map.warnings.length > 0 });
  }

  async function openFiles(files: File[]): Promise<void> {
    if (files.length === 0) return;
    if (current && files.every(({ name }) => IMAGE_NAME.test(name) || PART_NAME.test(name))) {
      // An image may be another of the same name, from another folder.
      const kept = current.files.filter(({ name }) => IMAGE_NAME.test(name) || !files.some((it) => it.name === name));
      await open({ ...current, files: [...kept, ...files] });
    } else await open({ main: await findMapFile(files), files, options: {} });
  }

  function returnToTown(): void {
    requests++;
    current = null;
    enter(createTown());
  }

  levels.onchange = () => {
    levels.blur(); // Or the arrow keys would go on choosing levels.
    attempt(
      () => current && open({ ...current, options: { ...current.options, world: undefined, level: levels.value } }),
    );
  };
  acceptDrops((files) => attempt(() => openFiles(files)));
  enter(play.scene);
  attempt(async () => {
    const served = await fetchServedMap();
    if (served && requests === 0) await open(served);
  });
}
