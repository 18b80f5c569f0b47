// Finds when a clip plants each foot, and where each is next lifted or set down.

import { toEvenTime } from "../../animation/pace.ts";
import { sampleRoot } from "../../animation/root.ts";
import { dot, type Vec3, vec3 } from "../../base/vector.ts";
import type { Figure } from "../figure.ts";
import type { Posture } from "../skeleton.ts";
import type { Take } from "../take.ts";
import { createFootprint, type Footprint, readFootprint } from "./leg.ts";

/** One foot, at equal steps of a clip's time. */
export interface FootSample extends Footprint {
  isPlanted: boolean;
  /** As the clip plays forwards and backwards: the moment at which the foot is next lifted or set down, if it ever is. */
  next: Change | null;
  previous: Change | null;
}

export interface Change {
  /** Even seconds to it. */
  readonly wait: number;
  /** The foot on the ground at that moment. */
  readonly footprint: Footprint;
}

export interface Contacts {
  readonly feet: readonly (readonly FootSample[])[];
  /** The metres per second, and the way, that a stride's planted feet carry this figure. Zero for any other clip. */
  readonly speed: number;
  readonly heading: Vec3;
  /** Leg lengths that the body passes over a planted foot. */
  readonly stance: number;
}

const SAMPLE_RATE = 60;
const MIN_SAMPLES = 48;
const MAX_SAMPLES = 600;
/** A foot is planted within this many metres of its lowest, if that is near the floor, while it keeps pace with the ground. */
const LOW = 0.025;
const NEAR_FLOOR = 0.12;
/** It may miss that pace by this share of it, and by this many metres per second. */
const PACE_SHARE = 0.45;
const PACE_SPEED = 0.25;
/** Seconds. A shorter lift is an uneven key, and a shorter plant is a scuff. */
const MIN_LIFT = 0.07;
const MIN_PLANT = 0.03;

/** A run has a short stance, but its feet reach far. This share of their reach counts as stance. */
const SWING_SHARE = 0.7;

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

/** Round a loop of flags, the length of the run that each is in. */
function measureRuns(flags: readonly boolean[]): number[] {
  const lengths: number[] = [];
  for (let start = 0, end = 1; start < flags.length; end++) {
    if (flags[end] !== flags[start]) for (const length = end - start; start < end; start++) lengths.push(length);
  }
  const [first, last] = [lengths[0], lengths[lengths.length - 1]];
  if (first === flags.length || flags[0] !== flags[flags.length - 1]) return lengths;
  return lengths.map((length, i) => (i < first || i >= flags.length - last ? first + last : length));
}

function tidy(flags: readonly boolean[], step: number, isStride: boolean): boolean[] {
  const closed = measureRuns(flags).map((run, i) => flags[i] || (run * step < MIN_LIFT && run < flags.length));
  const runs = measureRuns(closed);
  const longest = Math.max(0, ...runs.filter((_, i) => closed[i]));
  return closed.map(
    (is, i) => is && (isStride ? 2 * runs[i] >= longest : runs[i] * step >= MIN_PLANT || runs[i] === runs.length),
  );
}

/** A footprint's velocity from each sample to the next, with the root motion that was taken out put back. */
function measureVelocities(samples: readonly FootSample[], { clip, rootScale }: Take, step: number): Vec3[] {
  const places = samples.map(({ centre: { x, z } }, i) => {
    if (clip.speed) return vec3(x, 0, z);
    const root = sampleRoot(clip, i * step);
    const [sine, cosine] = [Math.sin(root.yaw), Math.cos(root.yaw)];
    return vec3(root.x * rootScale + x * cosine + z * sine, 0, root.z * rootScale + z * cosine - x * sine);
  });
  return places.slice(1).map(({ x, z }, i) => {
    const seconds = toEvenTime(clip, (i + 1) * step) - toEvenTime(clip, i * step) || step;
    return vec3((x - places[i].x) / seconds, 0, (z - places[i].z) / seconds);
  });
}

function linkChanges(samples: FootSample[], planted: readonly boolean[], { clip }: Take, step: number): void {
  const count = planted.length;
  const evenTime = (i: number): number => toEvenTime(clip, (i % count) * step) + Math.floor(i / count) * clip.duration;
  function findChange(from: number, way: number): Change | null {
    const start = from + count; // So that it can go back round the loop.
    for (let i = start + way; Math.abs(i - start) < count; i += way) {
      if (planted[i % count] === planted[from]) continue;
      const onGround = planted[from] ? i - way : i;
      return { wait: Math.abs(evenTime(onGround) - evenTime(start)), footprint: samples[onGround % count] };
    }
    return null;
  }
  samples.length = count;
  for (const [i, sample] of samples.entries()) {
    Object.assign(sample, { isPlanted: planted[i], next: findChange(i, 1), previous: findChange(i, -1) });
  }
}

/** `poseAt` gives the take's pose on the spot, with its legs placed. */
export function findContacts({ legs, size }: Figure, take: Take, poseAt: (time: number) => Posture): Contacts {
  const { duration, speed: givenSpeed } = take;
  const count = Math.max(MIN_SAMPLES, Math.min(Math.ceil(duration * SAMPLE_RATE), MAX_SAMPLES));
  const step = duration / count || 1;
  const feet = legs.map((): FootSample[] => []);
  for (let i = 0; i <= count; i++) {
    const posture = poseAt(Math.min(i * step, duration));
    for (const [side, leg] of legs.entries()) {
      const sample = Object.assign(createFootprint(), { isPlanted: false, next: null, previous: null });
      readFootprint(sample, posture, leg);
      feet[side].push(sample);
    }
  }

  const velocities = feet.map((samples) => measureVelocities(samples, take, step));
  const lows = feet.map((samples) => {
    const floor = Math.max(0, Math.min(NEAR_FLOOR * size, ...samples.map(({ centre }) => centre.y)));
    return samples.slice(0, count).map(({ centre, isUpright }) => isUpright && centre.y < floor + LOW * size);
  });
  const down = givenSpeed > 0 ? velocities.flatMap((foot, side) => foot.filter((_, i) => lows[side][i])) : [];
  const ground = vec3(median(down.map(({ x }) => x)), 0, median(down.map(({ z }) => z)));
  const speed = Math.hypot(ground.x, ground.z);
  const tolerance = PACE_SHARE * speed + PACE_SPEED * size;
  for (const [side, samples] of feet.entries()) {
    const still = velocities[side].map(
      ({ x, z }, i) => lows[side][i] && Math.hypot(x - ground.x, z - ground.z) < tolerance,
    );
    linkChanges(samples, tidy(still, step, speed > 0), take, step);
  }
  if (speed <= 0.1 * givenSpeed) return { feet, speed: 0, heading: vec3(), stance: 0 };
  const plantedTime = (feet.flat().filter(({ isPlanted }) => isPlanted).length * step) / feet.length;
  const heading = vec3(-ground.x / speed, 0, -ground.z / speed);
  const along = feet[0].map(({ centre }) => dot(centre, heading));
  const swing = Math.max(...along) - Math.min(...along);
  return { feet, speed, heading, stance: Math.max(speed * plantedTime, SWING_SHARE * swing) / legs[0].length };
}
