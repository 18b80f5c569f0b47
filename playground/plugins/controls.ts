import type { Perspective } from "surefoot/controls";
import { mantle } from "surefoot/features";
import { applyControls, updateCamera } from "surefoot/three";
import { type Hooks, respawnHero, type Session } from "../session.ts";
import { element, region } from "../ui/dom.ts";
import { addRow, addSection, addToggle } from "../ui/widgets.ts";

const HINTS = [
  ["WASD", "move"],
  ["Space", "jump"],
  ["Shift", "sprint"],
  ["Z", "walk"],
  ["C", "crouch"],
  ["G", "wave"],
  ["Y", "sit"],
  ["K", "throw"],
  ["Drag", "look"],
  ["R", "restart"],
];

const CAMERAS: Record<Perspective, string> = {
  thirdPerson: "Third person",
  firstPerson: "First person",
  overShoulder: "Over the shoulder",
  lockOn: "Lock-on",
  topDown: "Top-down",
  sideOn: "Side-on",
};

/** Changes what the hints say that a key does. */
export function setHint(key: string, action: string): void {
  document.getElementById(`hint-${key}`)?.lastChild?.replaceWith(action);
}

/** Lets the player drive the hero and the camera. */
export function controls(session: Session): Hooks {
  const player = session.controls;
  const hints = HINTS.map(([key, action]) => element("span", { id: `hint-${key}` }, element("kbd", {}, key), action));
  document.body.append(element("div", { className: "hints card" }, ...hints));

  const panel = region("panel");
  // In a narrower window it would cover the hints.
  panel.toggleAttribute("open", matchMedia("(min-width: 1060px) and (pointer: fine)").matches);

  const section = addSection("Controls");
  const options = Object.entries(CAMERAS).map(([value, label]) => element("option", { value }, label));
  const cameras = element("select", { ariaLabel: "Camera" }, ...options);
  cameras.onchange = () => {
    player.perspective = cameras.value as Perspective;
  };
  addRow(section, "Camera", cameras);
  addToggle(section, "Face the way you look", false, (on) => {
    player.strafe = on;
  });
  if (!session.isOnline) {
    addToggle(section, "Mantle on to ledges", true, (on) => {
      const others = session.hero.features.filter((feature) => feature !== mantle);
      respawnHero(session, on ? [mantle, ...others] : others);
    });
  }

  function follow(): void {
    player.world = session.world;
    player.character = session.hero;
  }

  return {
    beforeStep(seconds) {
      follow();
      applyControls(player, seconds);
    },
    frame(seconds) {
      follow();
      updateCamera(player, seconds);
    },
  };
}
