// A cheap step is worth nothing if the characters stood still, sank into the level or fell out of it.
import { createRandom } from "../testing/random.ts";
import { penetration, type Referee } from "../testing/referee.ts";
import { BODY } from "./drivers/driver.ts";
import type { Pose, Tally } from "./wander.ts";

/** How a run's characters behaved. Distances are per character; `grounded`, `sunk` and `hovering` are shares. */
export interface Conduct {
  walkers: number;
  fallen: number;
  metres: number;
  wishedMetres: number;
  grounded: number;
  sunk: number;
  hovering: number;
}

const AUDITED_POSES = 1500;
const SUNK_DEPTH = 0.05;
const HOVER_HEIGHT = 0.4;

export function auditConduct(tally: Tally, referee: Referee): Conduct {
  const { walkers, fallen, poses } = tally;
  const random = createRandom("audit");
  const audited = Array.from(
    { length: poses.length && AUDITED_POSES },
    () => poses[Math.floor(random(0, poses.length))],
  );
  const share = (test: (pose: Pose) => boolean): number => audited.filter(test).length / AUDITED_POSES;
  return {
    walkers,
    fallen,
    metres: tally.metres / walkers,
    wishedMetres: tally.wishedMetres / walkers,
    grounded: tally.groundedSteps / tally.steps,
    sunk: share(({ feet }) => penetration(referee, feet, BODY) > SUNK_DEPTH),
    hovering: share(
      ({ feet, grounded }) => grounded && penetration(referee, { ...feet, y: feet.y - HOVER_HEIGHT }, BODY) === 0,
    ),
  };
}

/** Names what is wrong with a run. `peerMetres` is the median distance of the peers in the same run, if any ran. */
export function markSuspect(conduct: Conduct, peerMetres?: number): string[] {
  const { walkers, fallen, metres, wishedMetres, grounded, sunk, hovering } = conduct;
  const marks = {
    slow: metres < 0.4 * wishedMetres || metres < 0.75 * (peerMetres ?? 0),
    fast: metres > 1.2 * (peerMetres ?? wishedMetres),
    fell: fallen > 0.03 * walkers + 1, // Real levels have open edges.
    sunk: sunk > 0.02,
    hover: hovering > 0.02,
    ground: grounded < 0.25 || grounded > 0.97,
  };
  return Object.entries(marks).flatMap(([mark, applies]) => (applies ? mark : []));
}
