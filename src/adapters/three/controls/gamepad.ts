import type { InputDevice } from "./device.ts";

export interface GamepadOptions {
  /** The share of a stick's travel that is ignored, because worn sticks rest off centre. */
  deadZone?: number;
  /** Radians per second at full tilt. */
  lookSpeed?: number;
}

// Places in the standard gamepad layout.
const LEFT_STICK = 0;
const RIGHT_STICK = 2;
const BUTTON = { jump: 0, crouch: 1, sprint: 10, up: 12, down: 13, left: 14, right: 15 };

/**
 * Reads every connected pad. The left stick or the cross moves, and pressing the stick sprints. The right stick looks.
 * The bottom button jumps and the right one crouches.
 */
export function createGamepad({ deadZone = 0.15, lookSpeed = 2.8 }: GamepadOptions = {}): InputDevice {
  return {
    read(intent, seconds) {
      // Browsers offer gamepads only to secure pages, which a phone on the local network does not get.
      for (const pad of navigator.getGamepads?.() ?? []) {
        // Wheels, pedals and some mice report axes that rest at full tilt.
        if (pad?.mapping !== "standard") continue;
        const pressed = (button: number): number => (pad.buttons[button]?.pressed ? 1 : 0);
        const move = readStick(pad, LEFT_STICK, deadZone);
        const look = readStick(pad, RIGHT_STICK, deadZone);
        intent.right += move.x + pressed(BUTTON.right) - pressed(BUTTON.left);
        intent.forward += -move.y + pressed(BUTTON.up) - pressed(BUTTON.down);
        intent.jump ||= pressed(BUTTON.jump) > 0;
        intent.crouch ||= pressed(BUTTON.crouch) > 0;
        intent.sprint ||= pressed(BUTTON.sprint) > 0;
        intent.lookRight += look.x * lookSpeed * seconds;
        intent.lookDown += look.y * lookSpeed * seconds;
      }
    },
    dispose() {},
  };
}

/** The dead zone is round and the rest is rescaled, so directions stay true and slow walking is possible. */
function readStick({ axes }: Gamepad, firstAxis: number, deadZone: number): { x: number; y: number } {
  const [x = 0, y = 0] = axes.slice(firstAxis);
  const tilt = Math.hypot(x, y);
  const scale = tilt > deadZone ? Math.min((tilt - deadZone) / (1 - deadZone), 1) / tilt : 0;
  return { x: x * scale, y: y * scale };
}
