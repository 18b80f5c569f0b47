// Runs the course as a player would, for its tests.
import type { Character } from "surefoot";
import { STAGES } from "./level.ts";

/** What the runner sees. */
interface Sight {
  /** Metres into the stage, to the right of the lane's middle, and over the stage's floor. */
  readonly along: number;
  readonly x: number;
  readonly y: number;
  readonly mode: string;
  readonly velocity: Character["state"]["velocity"];
  /** True in every other tenth of a second, for pressing a button again and again. */
  readonly beat: boolean;
}

/** `side` and `ahead` are the stick. By default it heads up the middle of the lane. */
type Wish = { side?: number; ahead?: number } & Record<string, number | boolean | undefined>;

const BUTTONS = ["jump", "slide", "dash", "glide", "grapple", "reel"];

const WISHES: Record<string, (sight: Sight) => Wish> = {
  Vault: ({ along }) => ({ jump: along % 7 > 5.8 && along < 15 }),
  Slide: ({ along }) => ({ slide: along > 5.5 && along < 8.5 }),
  "Ledge hang": ({ along, y, mode }) => ({ jump: along > 8.4 && y < 2.9 && mode === "walk" }),
  "Wall jump": ({ along, y, velocity, x, beat }) =>
    along < 6.5 || y > 6.5
      ? {}
      : { side: Math.sign(Math.abs(velocity.x) > 0.5 ? velocity.x : x + 0.01), ahead: 0.1, jump: beat },
  "Wall run": ({ along }) => (along < 17.5 ? { side: 0.5, jump: along > 7 && along < 10 } : {}),
  Dash: ({ along }) => ({ jump: along > 6.8 && along < 12, dash: along > 9.5 }),
  "Zip line": ({ along }) => ({ jump: along > 3.5 && along < 5 }),
  Glide: ({ along, y }) => ({
    jump: along > 5.5 && along < 9,
    glide: along > 6 && along < 37,
    ahead: along > 22 && y < 9 && along < 25 ? 0 : 1,
  }),
  Grapple: ({ along }) => ({ grapple: along > 3 && along < 23, reel: true }),
};

export function pilot({ input, state }: Character, stage: number, seconds: number): void {
  const { name, at, y } = STAGES[Math.max(stage, 0)];
  const { position, mode, velocity } = state;
  const along = -position.z - at;
  const beat = Math.floor(10 * seconds) % 2 === 0;
  const wish = WISHES[name]({ along, x: position.x, y: position.y - y, mode, velocity, beat });
  Object.assign(input.move, { x: wish.side ?? Math.max(-0.5, Math.min(-position.x, 0.5)), z: -(wish.ahead ?? 1) });
  Object.assign(input.aim, { x: 0, y: 0.25, z: -1 });
  for (const button of BUTTONS) if (button in input) Reflect.set(input, button, wish[button] === true);
}
