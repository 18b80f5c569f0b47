import { createKeyboard, type Intent } from "surefoot/controls";
import { InputBit } from "surefoot/grid";

/** Each direction is a button, so that the grid chooses between opposite ones. The empty lists free their keys. */
const KEYS = {
  north: ["KeyW", "ArrowUp"],
  west: ["KeyA", "ArrowLeft"],
  south: ["KeyS", "ArrowDown"],
  east: ["KeyD", "ArrowRight"],
  ...Object.fromEntries(["walk", "lookLeft", "lookRight", "jump", "crouch"].map((name) => [name, []])),
};
const BITS = { north: InputBit.up, west: InputBit.left, south: InputBit.down, east: InputBit.right };
/** Pixels from the middle of the pad within which a thumb rests. */
const PAD_REST = 12;
/** An axis counts while it is this much of the other, which makes the diagonals narrow. */
const PAD_DIAGONAL = 0.7;

export interface Input {
  /** `InputBit`s held now, or tapped since the last call. */
  read(): number;
  /** As of the last `read`. */
  isRunning: boolean;
}

/** Listens to the keyboard and to the pad that touch screens show. */
export function listenForInput(pad: HTMLElement): Input {
  const keyboard = createKeyboard({ keys: KEYS });
  /** By a pointer's id. */
  const held = new Map<number, number>();
  let tapped = 0;
  const input: Input = {
    isRunning: false,
    read() {
      const intent: Intent = { right: 0, forward: 0, lookRight: 0, lookDown: 0, zoomOut: 0, buttons: {} };
      keyboard.read(intent, 0);
      input.isRunning = intent.buttons.sprint;
      const pressed = Object.entries(BITS).flatMap(([name, bit]) => (intent.buttons[name] ? bit : []));
      const bits = [...pressed, ...held.values()].reduce((all, bit) => all | bit, tapped);
      tapped = 0;
      return bits;
    },
  };
  pad.onpointerdown = (event) => {
    pad.setPointerCapture(event.pointerId);
    const bits = readPad(pad, event);
    held.set(event.pointerId, bits);
    tapped |= bits;
  };
  pad.onpointermove = (event) => held.has(event.pointerId) && held.set(event.pointerId, readPad(pad, event));
  pad.onlostpointercapture = (event) => held.delete(event.pointerId);
  return input;
}

function readPad(pad: HTMLElement, { clientX, clientY }: PointerEvent): number {
  const { left, top, width, height } = pad.getBoundingClientRect();
  const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
  const least = Math.max(PAD_REST, PAD_DIAGONAL * Math.max(Math.abs(x), Math.abs(y)));
  const across = Math.abs(x) < least ? 0 : x < 0 ? InputBit.left : InputBit.right;
  return across | (Math.abs(y) < least ? 0 : y < 0 ? InputBit.up : InputBit.down);
}
