import type { Vec3 } from "surefoot";
import type { Spawn } from "../level/builder.ts";
import { getLive, goTo, type Hooks, type Session } from "../session.ts";
import { element } from "../ui/dom.ts";
import { onKey } from "../ui/keys.ts";
import { showNotice } from "../ui/notice.ts";

/** Each press turns flying on or off. `pad` is a place in the standard gamepad layout. */
const FLY = { key: "KeyF", pad: 3 };

const HELP: Record<string, string> = {
  walk: "X dashes, V slides, H grapples and F flies. In the air, G glides.",
  crouch: "Crouching. You stand up once there is room.",
  swim: "Swimming. C dives and Space rises. Swim at a bank to climb out.",
  climb: "On a ladder. Move at it to go up, and away to go down.",
  fly: "Flying. Space climbs, C dives and F stops.",
  hang: "Hanging. Move along the ledge, at it to pull up, or away to drop.",
  wallRun: "On the wall. Space jumps off it.",
  slide: "Sliding. Slopes add speed.",
  glide: "Gliding. An updraught lifts you.",
  grapple: "Swinging. Shift reels in, and Space leaps off.",
  zip: "On the cable. Space lets go.",
  pull: "Pulling. Let go of J to leave the crate.",
  sit: "Seated. Y gets up.",
};

const DRIVER_HELP = "Driving. C backs up, and Y gets off.";
const PASSENGER_HELP = "Riding along. Y gets off.";
const COURSE_HELP = "Each line that you cross gives you another move.";

/** A switch for flying, a line of help for the hero's mode, and a respawn when it is crushed. */
export function modes(session: Session): Hooks {
  const help = element("p", { className: "mode-help card" });
  const readFlying = watchSwitch(FLY);
  let wasFlying = false;
  let placed = { hero: session.hero, teleports: session.hero.state.teleports };
  document.body.append(help);

  return {
    beforeStep() {
      const { hero } = getLive(session);
      const { input, state } = hero;
      // Wherever it is sent, it starts on its feet.
      const isRestarted = hero === placed.hero && state.teleports !== placed.teleports;
      placed = { hero, teleports: state.teleports };
      const isFlying = readFlying(isRestarted);
      // While it is off, the input is left to the touch screen's button.
      if ("fly" in input && (isFlying || wasFlying)) input.fly = isFlying;
      wasFlying = isFlying;
    },
    event(event) {
      const { hero, level } = session;
      if (event.type !== "crushed" || event.character !== hero) return;
      showNotice(`Crushed by the ${event.mesh.name || "platform"}.`);
      goTo(session, findNearestSpawn(level.spawns, hero.state.position));
    },
    frame() {
      const text = findHelp(session);
      if (help.textContent !== text) help.textContent = text;
    },
  };
}

function findHelp({ world, hero, level }: Session): string {
  const { hold, mode, groundCharacter } = hero.state;
  const mount = hold === "attached" && world.characters.find(({ id }) => id === groundCharacter);
  if (mount) return mount.state.driver === hero.id ? DRIVER_HELP : PASSENGER_HELP;
  return (mode === "walk" ? undefined : HELP[mode]) ?? (level.isCourse ? COURSE_HELP : HELP.walk);
}

/** Listens to a key and a gamepad button. Returns what to call once a frame for its value. */
function watchSwitch({ key, pad }: typeof FLY): (letsGo: boolean) => boolean {
  let isOn = false;
  let wasPadDown = false;
  function press(): void {
    isOn = !isOn;
  }
  onKey(key, press);

  return (letsGo) => {
    if (letsGo) isOn = false;
    const isPadDown = isPadButtonDown(pad);
    if (isPadDown && !wasPadDown) press();
    wasPadDown = isPadDown;
    return isOn;
  };
}

function isPadButtonDown(place: number): boolean {
  try {
    return navigator.getGamepads().some((pad) => pad?.mapping === "standard" && pad.buttons[place]?.pressed);
  } catch {
    // An insecure page lacks gamepads, and a frame may be forbidden them.
    return false;
  }
}

function findNearestSpawn(spawns: readonly Spawn[], { x, y, z }: Vec3): Spawn {
  const distance = ({ position }: Spawn): number => Math.hypot(position.x - x, position.y - y, position.z - z);
  return spawns.reduce((best, spawn) => (distance(spawn) < distance(best) ? spawn : best));
}
