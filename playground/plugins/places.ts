import { getLive, goTo, type Hooks, type Session } from "../session.ts";
import { switchWallWalking } from "../sky/loop.ts";
import { onKey } from "../ui/keys.ts";
import { addButtons, addSection } from "../ui/widgets.ts";

const MAX_BUTTONS = 24;

/** Offers the level's spawns to go to, and restarts the hero on R or after a fall out of the world. */
export function places(session: Session): Hooks {
  const section = addSection("Go to", { open: true });
  const restart = (): void => goTo(session, getLive(session).level.spawns[0]);
  onKey("KeyR", restart);

  return {
    levelChanged() {
      const spawns = session.level.spawns.slice(0, MAX_BUTTONS);
      section.replaceChildren();
      addButtons(
        section,
        spawns.map((spawn) => [spawn.name || "Start", () => goTo(session, spawn)]),
      );
    },
    event(event) {
      if (!session.review) switchWallWalking(session.world, event);
      if (event.type === "fellOut" && event.character === session.hero) restart();
    },
  };
}
