import { walkTo } from "surefoot/grid";
import { region } from "../ui/dom.ts";
import { attempt } from "../ui/widgets.ts";
import { listenForInput } from "./input.ts";
import { addMapPicker } from "./maps/picker.ts";
import { addPanel } from "./panel.ts";
import { advancePlay, type Play } from "./play.ts";
import { listenForPointers } from "./pointer.ts";
import { addSaveSection } from "./saves.ts";
import { createTown } from "./town/town.ts";
import { createView, drawScene, tileUnder } from "./view.ts";

/** The narrowest window, in pixels, that has room for the panel beside the map. */
const WIDE_WINDOW = 1000;
/** A click on a sealed room searches all that can be reached, which on an endless map must not freeze the page. */
const MAX_SEARCHED_TILES = 500_000;

const canvas = region("view").querySelector("canvas") as HTMLCanvasElement;
const play: Play = {
  scene: createTown(),
  view: createView(canvas),
  input: listenForInput(document.getElementById("pad") as HTMLElement),
  directions: 4,
};
const picker = addMapPicker(play);
const refreshPanel = addPanel(play);
addSaveSection(play, picker);
region("panel").toggleAttribute("open", innerWidth >= WIDE_WINDOW);

listenForPointers(play.view, ({ clientX, clientY }) => {
  const { grid, leader } = play.scene;
  const target = tileUnder(play.view, play.scene, clientX, clientY);
  attempt(() => walkTo(grid, leader, target, { ifNoPath: "nearest", maxTiles: MAX_SEARCHED_TILES }));
});

let before: number | undefined;
requestAnimationFrame(function frame(now: number): void {
  requestAnimationFrame(frame);
  advancePlay(play, (now - (before ?? now)) / 1000);
  before = now;
  drawScene(play.view, play.scene, now / 1000);
  refreshPanel();
});
Object.assign(window, { tiles: play });
