import type { Connection } from "surefoot/colyseus";
import type { Hooks, Session } from "../session.ts";
import { onKey } from "../ui/keys.ts";
import { addButtons, addSection } from "../ui/widgets.ts";
import { GO_TO } from "./messages.ts";

const MAX_BUTTONS = 24;

/** What the page does by itself when it is alone, and must now ask for: going to a spawn, and waving. */
export function requests(session: Session, connection: Connection): Hooks {
  const spawns = session.level.spawns.slice(0, MAX_BUTTONS);
  let wantsToWave = false;
  /** Where the hero is bound. Its yaw is about the up that the hero will have there, so the camera waits for it. */
  let trip: { yaw: number; teleports: number } | null = null;
  function goTo(index: number): void {
    connection.room.send(GO_TO, index);
    trip = { yaw: spawns[index].yaw, teleports: session.hero.state.teleports };
  }

  addButtons(
    addSection("Go to", { open: true }),
    spawns.map(({ name }, index) => [name || "Start", () => goTo(index)]),
  );
  onKey("KeyR", () => goTo(0));
  onKey("KeyG", () => {
    wantsToWave = true;
  });

  return {
    beforeStep() {
      if (trip && trip.teleports !== session.hero.state.teleports) {
        session.controls.yaw = trip.yaw;
        trip = null;
      }
      Object.assign(session.hero.input, { wave: wantsToWave });
      wantsToWave = false;
    },
  };
}
