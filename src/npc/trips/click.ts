import type { Controls } from "../../controls/controls.ts";
import { checkHandle } from "../../world/handles.ts";
import { checkNavigation, type Navigation } from "../navigation/navigation.ts";
import { findNearestPoint } from "../navigation/points.ts";
import { cancelTrip, getTrip, sendCharacterTo } from "./trip.ts";

/** Heights from the mesh within which a click on a wall or a prop counts for the floor beside it. */
const REACH = 2;

/** Makes a click or a tap on the level send the controls' character there. With null, it no longer does. */
export function setClickToMove(controls: Controls, navigation: Navigation | null): void {
  checkHandle("setClickToMove", controls, "intent", "what createControls returned");
  if (navigation !== null) {
    checkNavigation("setClickToMove", navigation);
  }
  controls.guide?.cancel(controls.character);
  controls.guide = navigation && {
    send(character, point): void {
      if (controls.world !== navigation.world) return;
      const place = findNearestPoint(navigation, point, { maxDistance: REACH * character.settings.height });
      if (place) sendCharacterTo(navigation, character, place);
    },
    isSteering: (character): boolean => getTrip(character) !== null,
    cancel: cancelTrip,
  };
}
