import { teleportWalker } from "surefoot/grid";
import { element } from "../ui/dom.ts";
import { onKey } from "../ui/keys.ts";
import { addButtons, addReadout, addRow, addSection, addToggle, attempt } from "../ui/widgets.ts";
import { LEGEND } from "./overlay.ts";
import { findOpenPlace } from "./places.ts";
import type { Play } from "./play.ts";
import type { Scene } from "./scene.ts";
import { zoomBy } from "./view.ts";

/** Adds the panel's sections for walking and looking. Returns what keeps them up to date. */
export function addPanel(play: Play): () => void {
  const refresh = addPartySection(play);
  addViewSection(play);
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
    if (place) attempt(() => teleportWalker(grid, leader, findOpenPlace(grid, leader, place)));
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

  addButtons(section, [
    ["Zoom in", () => zoomBy(view, 1.5)],
    ["Zoom out", () => zoomBy(view, 1 / 1.5)],
  ]);
}
