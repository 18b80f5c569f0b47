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
  function goTo(index: number): void {
    connection.room.send(GO_TO, index);
    session.controls.yaw = spawns[index].yaw;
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
      Object.assign(session.hero.input, { wave: wantsToWave });
      wantsToWave = false;
    },
  };
}
