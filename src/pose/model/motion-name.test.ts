import { expect, test } from "vitest";
import { guessMotionTable } from "../../animation/index.ts";
import { shareMotion } from "./motion-name.ts";

function guess(speed) {
  const speeds = { Run: 4, "Left Strafe": 3, "Right Strafe": speed };
  return guessMotionTable({ clips: Object.entries(speeds).map(([name, speed]) => ({ name, duration: 1, speed })) });
}

test("a save from before strafes were timed alike still tells its motion from another", () => {
  const [ours, other] = [guess(3.1), guess(3.2)].map((table) => shareMotion(table, table, {}));
  const released = guess(3.1);
  const { run } = released.stances.relaxed.cycles;
  for (const stride of [run.left, run.right]) delete stride.speed;
  const saved = `motion ${shareMotion(released, released, {}).name.split(" ").at(-1)}`;

  expect(ours.resemblance(saved)).toBeGreaterThan(other.resemblance(saved));
});
