// Faults in cells and portals.

import { vec3 } from "../../base/vector.ts";
import { findCell, getCells, getPortals, type Portal, type Vec3 } from "../../index.ts";
import { fromUpright, toUpright } from "../../npc/upright/frame.ts";
import { findFlicker, loadCapture } from "../../replay/index.ts";
import type { Result } from "../bots/attempt.ts";
import { type Bot, lookDown } from "../bots/bot.ts";
import { legTo, type Move } from "../bots/move.ts";
import { getFeet } from "../bots/upright.ts";
import { formatMetres, toSize } from "../causes/measures.ts";
import { boxRound, cluster, findCentral, isInBox, measureSpan, middleOf, raise, toPlaced } from "../points.ts";
import { recordMove } from "./capture.ts";
import type { Draft } from "./finding.ts";

/** Metres round a doorway within which volumes and portals may disagree, since a wall's thickness is in no cell. */
const DOORWAY = 0.3;
const SAME_OPENING = 2;
/** Metres to each side of a portal that a bot sways. */
const SWAY = 0.025;
const SWAYS = 6;

/** Call after a walk. A body that has come into another cell's volume and kept its cell went through no portal. */
export function checkCell(bot: Bot, result: Result, move: Move): void {
  const {
    world,
    character: { state },
    settings,
  } = bot;
  if (getCells(world).size === 0) return;
  const centre = fromUpright(world, raise(getFeet(bot), settings.radius));
  const found = findCell(world, centre, state.cell);
  if (found === state.cell) return;
  const isAtDoor = ({ reach }: Portal): boolean =>
    [centre, fromUpright(world, raise(move.from, settings.radius))].some((point) => isInBox(reach, point, DOORWAY));
  if ([...getPortals(world).values()].some(isAtDoor)) return;
  const [a, b] = [state.cell, found].map((cell) => cell ?? "outdoors").sort();
  const message = `${a} and ${b} join here with no portal, so a character keeps the wrong cell.`;
  result.drafts.push({
    kind: "missingPortal",
    severity: "warning",
    position: { ...getFeet(bot) },
    message,
    cause: `A character changes cell only at a portal, and the opening between ${a} and ${b} has none.`,
    size: toSize("width", bot.spacing),
    remedy: "Add a portal across the opening, or wall it up.",
    move,
  });
}

export function mergeMissingPortals({ spacing }: Bot, drafts: Draft[]): Draft[] {
  const missing = drafts.filter(({ kind }) => kind === "missingPortal");
  return cluster(missing, SAME_OPENING, SAME_OPENING).map((group) => ({
    ...findCentral(group),
    size: toSize("width", measureSpan(group) + spacing),
    extent: group.map(({ position }) => position),
  }));
}

function swayIn(bot: Bot, portal: Portal): Draft[] {
  const normal = toUpright(bot.world, portal.normal);
  const outline = boxRound(toPlaced(portal.corners.map((corner) => toUpright(bot.world, corner))));
  const sill = lookDown(bot, middleOf(outline), outline.max.y - outline.min.y)?.point;
  if (!sill || Math.abs(normal.y) > Math.SQRT1_2) return [];
  const at = (metres: number): Vec3 => vec3(sill.x + normal.x * metres, sill.y, sill.z + normal.z * metres);
  const from = at(-bot.spacing);
  const legs = Array.from({ length: SWAYS }, (_, i) =>
    legTo(bot, from, at(i % 2 ? -SWAY : SWAY), { gait: "stop", pace: 0.1 }),
  );
  const move = { from, legs };
  const [flicker] = findFlicker(loadCapture(recordMove(bot, move))).flickers;
  if (!flicker) return [];
  const message = `A character that sways in this doorway flickers between cells. Give the portal more depth.`;
  return [
    {
      kind: "flicker",
      severity: "warning",
      position: toUpright(bot.world, flicker.position),
      node: portal.name,
      message,
      cause: `The portal is too thin: a sway of ${formatMetres(2 * SWAY)} takes a character from one cell to the other.`,
      size: toSize("depth", portal.depth),
      remedy: "Give the portal more depth, such as the thickness of its wall.",
      move,
    },
  ];
}

export function findFlickers(bot: Bot): Draft[] {
  return [...getPortals(bot.world).values()].flatMap((portal) => swayIn(bot, portal));
}
