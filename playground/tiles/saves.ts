// Keeps one game for each map in the browser, and knows which was saved last.
import { restoreGrid, saveGrid } from "surefoot/grid";
import { showNotice } from "../ui/notice.ts";
import { addButtons, addNote, addSection } from "../ui/widgets.ts";
import type { MapChoice, MapPicker } from "./maps/picker.ts";
import type { Play } from "./play.ts";
import type { Scene } from "./scene.ts";

const LATEST_KEY = "surefoot.latestTiles";

export function addSaveSection(play: Play, picker: MapPicker): void {
  const section = addSection("Saved game", { open: true });
  addButtons(section, [
    ["Save", () => save(play.scene, picker.choice)],
    ["Load", () => load(play, picker)],
  ]);
  addNote(section, "One for each map, kept in this browser. Try saving half-way along a route.");
}

function keyOf({ name }: Scene): string {
  return `surefoot.tiles.${name}`;
}

function save(scene: Scene, choice: MapChoice | null): void {
  const text = saveGrid(scene.grid);
  try {
    localStorage.setItem(keyOf(scene), text);
    localStorage.setItem(LATEST_KEY, JSON.stringify(choice));
  } catch (cause) {
    throw new Error("The browser would not keep the save. Allow this site to store data, or clear some.", { cause });
  }
  showNotice(`Saved ${scene.name}.`);
}

/** After a reload the visitor means the map that they last saved on, not the one that the page starts with. */
async function load(play: Play, picker: MapPicker): Promise<void> {
  const latest: MapChoice | null = JSON.parse(localStorage.getItem(LATEST_KEY) ?? "null");
  if (latest && picker.mayResume(latest)) await picker.resume(latest, () => restore(play.scene));
  else restore(play.scene);
}

function restore(scene: Scene): void {
  const text = localStorage.getItem(keyOf(scene));
  if (text === null) {
    showNotice(`There is no save for ${scene.name} yet.`);
    return;
  }
  try {
    restoreGrid(scene.grid, text);
  } catch (cause) {
    throw new Error(
      `The save does not fit this version of ${scene.name}. Open the one that it was made on, or press “Save” to replace it.`,
      { cause },
    );
  }
  showNotice(`Loaded the save of ${scene.name}.`);
}
