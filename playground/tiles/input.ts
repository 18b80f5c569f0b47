import { InputBit } from "surefoot/grid";

const KEYS: Record<string, number> = {
  KeyW: InputBit.up,
  KeyA: InputBit.left,
  KeyS: InputBit.down,
  KeyD: InputBit.right,
  ArrowUp: InputBit.up,
  ArrowLeft: InputBit.left,
  ArrowDown: InputBit.down,
  ArrowRight: InputBit.right,
};
/** Pixels from the middle of the pad within which a thumb rests. */
const PAD_REST = 12;
/** An axis counts while it is this much of the other, which makes the diagonals narrow. */
const PAD_DIAGONAL = 0.7;

export interface Input {
  /** `InputBit`s held now, or tapped since the last call. */
  read(): number;
  isRunning: boolean;
}

/** Listens to the keyboard and to the pad that touch screens show. */
export function listenForInput(pad: HTMLElement): Input {
  /** By a key's code or a pointer's id. */
  const held = new Map<string | number, number>();
  let tapped = 0;
  const input: Input = {
    isRunning: false,
    read() {
      const bits = [...held.values()].reduce((all, bit) => all | bit, tapped);
      tapped = 0;
      return bits;
    },
  };
  function press(source: string | number, bits: number): void {
    held.set(source, bits);
    tapped |= bits;
  }

  window.addEventListener("keydown", (event) => {
    input.isRunning = event.shiftKey;
    if (!KEYS[event.code] || !isForGame(event)) return;
    event.preventDefault();
    press(event.code, KEYS[event.code]);
  });
  window.addEventListener("keyup", (event) => {
    input.isRunning = event.shiftKey;
    held.delete(event.code);
  });
  // Keys let go in another window are never reported.
  window.addEventListener("blur", () => {
    held.clear();
    input.isRunning = false;
  });
  pad.onpointerdown = (event) => {
    pad.setPointerCapture(event.pointerId);
    press(event.pointerId, readPad(pad, event));
  };
  pad.onpointermove = (event) => held.has(event.pointerId) && held.set(event.pointerId, readPad(pad, event));
  pad.onlostpointercapture = (event) => held.delete(event.pointerId);
  return input;
}

/** False for the browser's shortcuts, and for keys that a list in the panel needs. */
export function isForGame({ ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  return !ctrlKey && !metaKey && !altKey && !(target instanceof HTMLSelectElement);
}

function readPad(pad: HTMLElement, { clientX, clientY }: PointerEvent): number {
  const { left, top, width, height } = pad.getBoundingClientRect();
  const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
  const least = Math.max(PAD_REST, PAD_DIAGONAL * Math.max(Math.abs(x), Math.abs(y)));
  const across = Math.abs(x) < least ? 0 : x < 0 ? InputBit.left : InputBit.right;
  return across | (Math.abs(y) < least ? 0 : y < 0 ? InputBit.up : InputBit.down);
}
