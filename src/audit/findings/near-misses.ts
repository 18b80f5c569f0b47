// A near miss is a move that fails, but that a character a few centimetres abler makes.

import { flatDistance, vec3 } from "../../base/vector.ts";
import type { CharacterSettings, Vec3 } from "../../index.ts";
import type { Result } from "../bots/attempt.ts";
import { type Bot, lookDown } from "../bots/bot.ts";
import { legTo, type Move, type Outcome, runMove } from "../bots/move.ts";
import { planLeaps } from "../bots/roam.ts";
import { formatMetres, toSize } from "../causes/measures.ts";
import { cluster, findCentral, raise, towards } from "../points.ts";
import type { Draft, Measurement } from "./finding.ts";

/** The settings of a character that is abler by some metres. */
type Easing = (bot: Bot, metres: number) => Partial<CharacterSettings>;

/** Metres by which a move may miss. Nobody judges a long jump as finely as a step. */
const MARGIN = 0.06;
const GAP_MARGIN = 0.2;
/** Metres aside for each metre ahead. */
const SIDESTEP = 0.3;
const HALVINGS = 6;
/** Metres. */
const SAME_FAULT = 1.6;
const GAP_STRIDE = 0.01;

const EASINGS: Record<Measurement["of"], Easing> = {
  step: ({ settings }, metres) => ({ stepHeight: settings.stepHeight + metres }),
  doorway: ({ settings }, metres) => ({ radius: Math.max(settings.radius - metres / 2, settings.radius / 2) }),
  ceiling: ({ settings }, metres) => ({ height: Math.max(settings.height - metres, 2 * settings.radius) }),
  gap: ({ settings, jumpLength }, metres) => ({ speed: settings.speed * (1 + metres / jumpLength) }),
  ledge: ({ settings, jumpHeight }, metres) => ({ jumpSpeed: settings.jumpSpeed * Math.sqrt(1 + metres / jumpHeight) }),
};

const WORDS: Record<Measurement["of"], [size: string, fault: string, remedy: string]> = {
  step: ["high", "too high to walk up", "Lower the step"],
  doorway: ["wide", "too narrow", "Widen the doorway"],
  ceiling: ["high", "too low", "Raise the ceiling"],
  gap: ["wide", "too wide to jump", "Narrow the gap"],
  ledge: ["high", "too high to jump on to", "Lower the ledge"],
};

/** The least easing with which a move passes, or null if the whole margin is not enough. */
function findShortfall(
  bot: Bot,
  move: Move,
  of: Measurement["of"],
  passes: (outcome: Outcome) => boolean,
): number | null {
  const passesWith = (metres: number): boolean => passes(runMove(bot, { ...move, changes: EASINGS[of](bot, metres) }));
  let [low, high] = [0, of === "gap" ? GAP_MARGIN : MARGIN];
  if (!passesWith(high)) return null;
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (low + high) / 2;
    if (passesWith(middle)) high = middle;
    else low = middle;
  }
  return high;
}

function describe(position: Vec3, move: Move, { of, size, missedBy }: Measurement): Draft {
  const [dimension, fault, change] = WORDS[of];
  const limit = formatMetres(of === "doorway" || of === "ceiling" ? size + missedBy : size - missedBy);
  const beside =
    limit === formatMetres(size)
      ? "which is just past the character's limit"
      : `and the character's limit here is ${limit}`;
  const explanation = {
    cause: `The ${of} is ${formatMetres(size)} ${dimension}, ${beside}.`,
    size: toSize(dimension === "wide" ? "width" : "height", size),
    remedy: `${change} by ${Math.ceil(100 * missedBy) + 1} cm or more. If it is meant to stop players, make that plain to see.`,
  };
  const message = `A ${of} ${size.toFixed(2)} m ${dimension} is ${Math.max(1, Math.round(100 * missedBy))} cm ${fault}.`;
  const measurement = { of, size: Number(size.toFixed(3)), missedBy: Number(missedBy.toFixed(3)) };
  return { kind: "nearMiss", severity: "warning", position, message, ...explanation, measurement, move };
}

/** A body that meets a corner dead on stalls too, but gets by if it aims a little to one side. */
function canSidestep(bot: Bot, from: Vec3, ahead: Vec3): boolean {
  return [-SIDESTEP, SIDESTEP].some((share) => {
    const target = vec3(ahead.x + (ahead.z - from.z) * share, ahead.y, ahead.z - (ahead.x - from.x) * share);
    return (
      flatDistance(runMove(bot, { from, legs: [legTo(bot, from, target)] }).position, target) < bot.settings.radius
    );
  });
}

/** Walks from against an obstacle straight into it. */
export function measureObstacle(bot: Bot, result: Result, from: Vec3, facing: Vec3): void {
  const { radius, height, stepHeight } = bot.settings;
  const target = towards(from, facing, 3 * radius);
  const move = { from, legs: [legTo(bot, from, target)] };
  const passes = ({ position }: Outcome): boolean => flatDistance(position, target) < radius;
  const changes = { ...EASINGS.step(bot, MARGIN), ...EASINGS.doorway(bot, MARGIN), ...EASINGS.ceiling(bot, MARGIN) };
  if (!passes(runMove(bot, { ...move, changes })) || flatDistance(runMove(bot, move).position, from) > radius / 2)
    return;

  for (const of of ["step", "ceiling", "doorway"] as const) {
    const missedBy = findShortfall(bot, move, of, passes);
    if (missedBy === null || (of === "doorway" && canSidestep(bot, from, target))) continue;
    const size = { step: stepHeight + missedBy, ceiling: height - missedBy, doorway: 2 * radius - missedBy }[of];
    result.drafts.push(describe(towards(from, facing, radius), move, { of, size, missedBy }));
    return;
  }
}

/** The stretch of the line between two places that has no floor near their height. */
export function measureGap(bot: Bot, from: Vec3, to: Vec3, stride = GAP_STRIDE): { size: number; middle: Vec3 } {
  const rise = Math.max(0, to.y - from.y);
  const depth = Math.abs(to.y - from.y) + bot.settings.stepHeight;
  const open: number[] = [];
  for (let metres = 0; metres < flatDistance(from, to) + bot.settings.radius; metres += stride) {
    if (!lookDown(bot, raise(towards(from, to, metres), rise), depth)) open.push(metres);
  }
  return { size: open.length * stride, middle: towards(from, to, open[open.length >> 1] ?? 0) };
}

/** Jumps at a floor that no bot could reach. */
export function measureJump(bot: Bot, result: Result, from: Vec3, target: Vec3): void {
  const rise = target.y - from.y;
  const of = rise > bot.jumpHeight ? "ledge" : "gap";
  const passes = ({ end, position }: Outcome): boolean =>
    end === "stood" && position.y > target.y - bot.settings.radius && flatDistance(position, target) < 2 * bot.spacing;
  if (bot.jumpHeight === 0) return;
  const move = planLeaps(bot, from, target)[of === "gap" ? 2 : 1];
  const missedBy = findShortfall(bot, move, of, passes);
  if (missedBy === null || passes(runMove(bot, move))) return;
  const { size, middle } = of === "gap" ? measureGap(bot, from, target) : { size: rise, middle: target };
  if (size > bot.spacing) result.drafts.push(describe(middle, move, { of, size, missedBy }));
}

/** One finding for each obstacle, with the measurement of the attempt that came closest. */
export function mergeNearMisses(drafts: Draft[]): Draft[] {
  return Object.keys(EASINGS).flatMap((of) => {
    const alike = drafts.filter(({ measurement }) => measurement?.of === of);
    return cluster(alike, SAME_FAULT, SAME_FAULT).map((group) => {
      const least = Math.min(...group.map(({ measurement }) => measurement?.missedBy ?? 0));
      const best = group.filter(({ measurement }) => (measurement?.missedBy ?? 0) <= least + GAP_STRIDE / 2);
      return { ...findCentral(best), extent: group.map(({ position }) => position) };
    });
  });
}
