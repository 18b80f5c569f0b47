import { readDevices, steerCharacter } from "../controls/device.ts";
import { turnFollowCamera, updateFollowCamera } from "../controls/follow-camera.ts";
import { createGamepad } from "../controls/gamepad.ts";
import { createKeyboard } from "../controls/keyboard.ts";
import { createMouse } from "../controls/mouse.ts";
import { createTouch } from "../controls/touch.ts";
import type { Hooks, Session } from "../session.ts";
import { element, region } from "../ui/dom.ts";

const HINTS = [
  ["WASD", "move"],
  ["Space", "jump"],
  ["Shift", "walk"],
  ["Drag", "look"],
  ["R", "restart"],
];

/** Lets the player drive the hero and the camera. */
export function controls(session: Session): Hooks {
  const { follow, stage } = session;
  const view = region("view");
  const devices = [createKeyboard(), createMouse(view), createGamepad(), createTouch(view)];
  const hints = HINTS.map(([key, action]) => element("span", {}, element("kbd", {}, key), action));
  document.body.append(element("div", { className: "hints card" }, ...hints));

  const panel = region("panel");
  panel.toggleAttribute("open", matchMedia("(min-width: 900px) and (pointer: fine)").matches);
  panel.addEventListener("click", releaseFocus);

  return {
    beforeStep(seconds) {
      const intent = readDevices(devices, seconds);
      turnFollowCamera(follow, intent);
      steerCharacter(session.hero.input, intent, follow.yaw);
    },
    frame(seconds) {
      updateFollowCamera(follow, { world: session.world, character: session.hero, camera: stage.camera }, seconds);
    },
  };
}

/** After a mouse click, Space should jump and not press the button again. Keyboard users keep their place. */
function releaseFocus({ detail: clicks }: MouseEvent): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && clicks > 0 && !focused.matches("[type=number], [type=text], select"))
    focused.blur();
}
