import type { Connection } from "surefoot/colyseus";
import { isKeyForPage } from "surefoot/three";
import type { Hooks, Session } from "../session.ts";
import { addButtons, addSection } from "../ui/widgets.ts";
import { GO_TO } from "./messages.ts";

const MAX_BUTTONS = 24;

/** What the page does by itself when it is alone, and must now ask for: going to a spawn, and waving. */
export function requests(session: Session, connection: Connection): Hooks {
  const spawns = session.level.spawns.slice(0, MAX_BUTTONS);
  let wantsToWave = false;
  function goTo(index: number): void {
    connection.room.send(GO_TO, index);
    session.follow.yaw = spawns[index].yaw;
  }

  addButtons(
    addSection("Go to", { open: true }),
    spawns.map(({ name }, index) => [name || "Start", () => goTo(index)]),
  );
  window.addEventListener("keydown", (event) => {
    if (event.repeat || isKeyForPage(event)) return;
    if (event.code === "KeyR") goTo(0);
    if (event.code === "KeyG") wantsToWave = true;
  });

  return {
    beforeStep() {
      Object.assign(session.hero.input, { wave: wantsToWave });
      wantsToWave = false;
    },
  };
}
