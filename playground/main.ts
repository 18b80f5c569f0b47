import { build } from "./build/plugin.ts";
import { course } from "./course/plugin.ts";
import { landscape } from "./landscape/plugin.ts";
import { animation } from "./plugins/animation.ts";
import { captures } from "./plugins/captures.ts";
import { controls } from "./plugins/controls.ts";
import { findings } from "./plugins/findings.ts";
import { gravity } from "./plugins/gravity.ts";
import { heroView } from "./plugins/hero-view.ts";
import { islandLife } from "./plugins/island-life.ts";
import { levelPicker } from "./plugins/level-picker.ts";
import { levelView } from "./plugins/level-view.ts";
import { modes } from "./plugins/modes.ts";
import { npcs } from "./plugins/npcs.ts";
import { overlay } from "./plugins/overlay.ts";
import { places } from "./plugins/places.ts";
import { props } from "./plugins/props.ts";
import { rooms } from "./plugins/rooms.ts";
import { tuning } from "./plugins/tuning.ts";
import { createSession, type Plugin, runSession } from "./session.ts";
import { showError } from "./ui/notice.ts";

/** Hooks run, and sections appear in the panel, in this order. */
const PLUGINS: Plugin[] = [
  controls, // First, so that the others see this frame's input and camera.
  modes,
  levelView,
  levelPicker,
  landscape,
  course,
  build,
  islandLife,
  props,
  heroView,
  findings,
  places,
  tuning,
  overlay,
  animation,
  rooms,
  gravity,
  npcs,
  captures,
];

try {
  // Null, unless the page comes from `surefoot serve`.
  const server = await (await fetch("server.json")).json();
  const { session, plugins } = server
    ? await (await import("./online/join.ts")).joinServer(server)
    : { session: createSession(), plugins: PLUGINS };
  runSession(session, plugins);
  // For the browser's console, and for tests.
  Object.assign(window, { playground: session });
} catch (error) {
  showError(error);
  throw error;
}
