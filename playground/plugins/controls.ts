import { mantle } from "surefoot/features";
import { applyControls, updateCamera } from "surefoot/three";
import { type Hooks, respawnHero, type Session } from "../session.ts";
import { element, region } from "../ui/dom.ts";
import { addSection, addToggle } from "../ui/widgets.ts";

const HINTS = [
  ["WASD", "move"],
  ["Space", "jump"],
  ["Shift", "sprint"],
  ["Z", "walk"],
  ["C", "crouch"],
  ["G", "wave"],
  ["Drag", "look"],
  ["R", "restart"],
];

/** Lets the player drive the hero and the camera. */
export function controls(session: Session): Hooks {
  const player = session.controls;
  player.world = session.world;
  const hints = HINTS.map(([key, action]) => element("span", {}, element("kbd", {}, key), action));
  document.body.append(element("div", { className: "hints card" }, ...hints));

  const panel = region("panel");
  // In a narrower window it would cover the hints.
  panel.toggleAttribute("open", matchMedia("(min-width: 1060px) and (pointer: fine)").matches);
  panel.addEventListener("click", releaseFocus);

  const section = addSection("Controls");
  addToggle(section, "First person", false, (on) => {
    player.perspective = on ? "firstPerson" : "thirdPerson";
  });
  addToggle(section, "Face the way you look", false, (on) => {
    player.strafe = on;
  });
  if (!session.isOnline) {
    addToggle(section, "Mantle on to ledges", true, (on) => {
      const others = session.hero.features.filter((feature) => feature !== mantle);
      respawnHero(session, on ? [mantle, ...others] : others);
    });
  }

  return {
    beforeStep(seconds) {
      player.character = session.hero;
      applyControls(player, seconds);
    },
    frame: (seconds) => updateCamera(player, seconds),
  };
}

/** After a mouse click, Space should jump and not press the button again. Keyboard users keep their place. */
function releaseFocus({ detail: clicks }: MouseEvent): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && clicks > 0 && !focused.matches("[type=number], [type=text], select"))
    focused.blur();
}
