import { restoreGrid, saveGrid, teleportWalker } from "surefoot/grid";
import { element } from "../ui/dom.ts";
import { onKey } from "../ui/keys.ts";
import { showNotice } from "../ui/notice.ts";
import { addButtons, addNote, addReadout, addRow, addSection, addToggle, attempt } from "../ui/widgets.ts";
import { LEGEND } from "./overlay.ts";
import type { Play } from "./play.ts";
import type { Scene } from "./scene.ts";

const MIN_ZOOM = 0.35;
const MAX_ZOOM = 3;
const ZOOM_PER_PIXEL = 0.002;

/** Adds the panel's sections for walking, looking and saving. Returns what keeps them up to date. */
export function addPanel(play: Play): () => void {
  const refresh = addPartySection(play);
  addViewSection(play);
  addSaveSection(play);
  return refresh;
}

function addPartySection(play: Play): () => void {
  const section = addSection("Party", { open: true });
  const where = addReadout(section, "Leader");
  const places = element("select", { ariaLabel: "Go to" });
  addRow(section, "Go to", places);
  addToggle(section, "Eight directions", false, (on) => {
    play.directions = on ? 8 : 4;
  });
  places.onchange = () => {
    const { grid, leader } = play.scene;
    const place = play.scene.places.get(places.value);
    if (place) attempt(() => teleportWalker(grid, leader, place));
    places.selectedIndex = 0;
    places.blur(); // Or the arrow keys would go on choosing places.
  };

  let listed: Scene | undefined;
  return () => {
    const { tile, layer, map } = play.scene.leader.state;
    const text = `${tile.x}, ${tile.y} · ${layer} · ${map}`;
    if (where.value !== text) where.value = text;
    if (listed === play.scene) return;
    listed = play.scene;
    places.replaceChildren(
      new Option("Choose…", ""),
      ...[...listed.places.keys()].map((name) => new Option(name, name)),
    );
  };
}

function addViewSection({ view }: Play): void {
  const section = addSection("View", { open: true });
  const legend = element("p", { className: "note", hidden: true }, LEGEND);
  addToggle(section, "Collision", false, (on) => {
    view.showsCollision = on;
    legend.hidden = !on;
  });
  section.append(legend);
  onKey("KeyC", () => section.querySelector("input")?.click());

  function zoomBy(factor: number): void {
    view.zoom = Math.min(Math.max(view.zoom * factor, MIN_ZOOM), MAX_ZOOM);
  }
  addButtons(section, [
    ["Zoom in", () => zoomBy(1.5)],
    ["Zoom out", () => zoomBy(1 / 1.5)],
  ]);
  view.canvas.addEventListener("wheel", ({ deltaY }) => zoomBy(Math.exp(-deltaY * ZOOM_PER_PIXEL)), { passive: true });
}

function addSaveSection(play: Play): void {
  const section = addSection("Saved game", { open: true });
  const key = (): string => `surefoot.tiles.${play.scene.name}`;
  function save(): void {
    localStorage.setItem(key(), saveGrid(play.scene.grid));
    showNotice("Saved.");
  }
  function load(): void {
    const saved = localStorage.getItem(key());
    if (saved !== null) restoreGrid(play.scene.grid, saved);
    showNotice(saved === null ? `There is no save for ${play.scene.name} yet.` : "Loaded.");
  }
  addButtons(section, [
    ["Save", save],
    ["Load", load],
  ]);
  addNote(section, "One for each map, kept in this browser. Try saving half-way along a route.");
}
