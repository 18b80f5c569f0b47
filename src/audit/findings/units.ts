// Signs that a level was exported in other units, or with z up.

import { UP } from "../../base/up.ts";
import { longestSide, type Soup } from "../../level/scene/flatten.ts";
import { listTurningFields } from "../../npc/upright/frame.ts";
import type { Bot } from "../bots/bot.ts";
import { castRay } from "../bots/upright.ts";
import { formatMetres, toSize } from "../causes/measures.ts";
import { middleOf, raise } from "../points.ts";
import type { Draft } from "./finding.ts";
import type { Survey } from "./floors.ts";

/** Metres in a unit: the common ones, those of grid editors such as Cube's, and those of levels exported too small. */
const SCALES = [0.001, 0.01, 0.0254, 0.1, 0.125, 0.3048, 10, 100, 1000];
/** In heights of the character. */
const USUAL = { size: 20, lowCeiling: 1.8 };
const HUGE = { size: 550, sizeWithRooms: 80, headroom: 12 };
const TINY_SIZE = 1.5;
/** A level's height over its width, at most, and its floor over its walls, at least. */
const FLATNESS = 0.5;
const FLOOR_EXCESS = 1.2;
const MAX_SAMPLES = 1000;
/** Halls may be of any height, but the lowest ceilings are made to fit people. This share of them counts as low. */
const LOW_SHARE = 0.1;
const MIN_COVERED_SHARE = 0.2;

/** Square metres that face along x, y and z. */
function measureFaces({ positions: p, indices }: Soup): number[] {
  const areas = [0, 0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      areas[axis] +=
        Math.abs((p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u])) / 2;
    }
  }
  return areas;
}

/** Levels are wide and low, and mostly floor. One that is tall, thin and mostly wall is standing on its side. */
function seemsZUp(soup: Soup): boolean {
  const { min, max } = soup.bounds;
  const [x, y, z] = measureFaces(soup);
  return max.z - min.z < FLATNESS * Math.min(max.y - min.y, max.x - min.x) && z > FLOOR_EXCESS * Math.max(x, y);
}

/** The heights of the ceilings, the lowest first. None for a level that is mostly in the open. */
function listCeilings({ world }: Bot, { spots }: Survey): number[] {
  const covered = spots.filter((spot) => spot.isCovered);
  if (covered.length <= spots.length * MIN_COVERED_SHARE) return [];
  const stride = Math.ceil(covered.length / MAX_SAMPLES);
  return covered
    .filter((_, i) => i % stride === 0)
    .map(({ position }) => 1 + (castRay(world, raise(position, 1), UP)?.distance ?? 0))
    .sort((a, b) => a - b);
}

function guessScale(bot: Bot, survey: Survey): number | null {
  const size = longestSide(bot.bounds) / bot.settings.height;
  const ceilings = listCeilings(bot, survey).map((metres) => metres / bot.settings.height);
  const [low, median] = [LOW_SHARE, 0.5].map((share) => ceilings.at(share * ceilings.length));
  const isHuge = median ? size > HUGE.sizeWithRooms && median > HUGE.headroom : size > HUGE.size;
  if (!isHuge && size > TINY_SIZE) return null;
  const wanted = low ? USUAL.lowCeiling / low : USUAL.size / size;
  const error = (scale: number): number => Math.max(scale / wanted, wanted / scale);
  return SCALES.filter((scale) => scale < 1 === isHuge).reduce((best, scale) =>
    error(scale) < error(best) ? scale : best,
  );
}

/** `scale` and `up` are those that the level was loaded with. */
export function findFrameFaults(bot: Bot, survey: Survey, scale: number, up: "y" | "z"): Draft[] {
  const warning = { severity: "warning", position: middleOf(bot.bounds) } as const;
  const drafts: Draft[] = [];
  // Planets and walls to walk on are neither wide and low, nor of any usual size.
  if (listTurningFields(bot.world).length > 0) return drafts;
  const factor = guessScale(bot, survey);
  if (factor !== null) {
    const flag = `--scale ${Number((factor * scale).toPrecision(6))}`;
    const size = Number(longestSide(bot.bounds).toPrecision(3));
    drafts.push({
      ...warning,
      kind: "units",
      flag,
      message: `At ${size} m across, the level seems not to be in metres. Try ${flag}.`,
      cause: `It is far too ${factor < 1 ? "large" : "small"} for a character ${formatMetres(bot.settings.height)} tall, so the file is likely in other units.`,
      size: toSize("span", size),
      remedy: `Give the metres in one unit of the file, here and to loadLevel. ${flag} is a guess: a doorway should come out about 2 m high.`,
    });
  }
  if (bot.world.up.y === 1 && seemsZUp(survey.soup)) {
    const flag = up === "y" ? "--up z" : "--up y";
    drafts.push({
      ...warning,
      kind: "upAxis",
      flag,
      message: `The level seems to stand on its side. Try ${flag}.`,
      cause: "It is tall, thin and mostly wall, as a level is that was exported with another axis up.",
      size: toSize("height", bot.bounds.max.y - bot.bounds.min.y),
      remedy: `Pass ${flag}, here and to loadLevel, or export it with y up.`,
    });
  }
  return drafts;
}
