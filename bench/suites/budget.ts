import { type Character, getDrawPose, spawnCharacter, type Vec3 } from "surefoot";
import { type SimulatedLinkConditions, setLabel } from "surefoot/net";
import { addFloor, createNetwork, type Network, type Player, POOR_LINK } from "../../testing/network.ts";
import { TICK_RATE } from "../drivers/driver.ts";
import { steer } from "../online/field.ts";
import type { Options, Report, Suite } from "../suite.ts";

interface Variant {
  /** Metres between neighbours at the start. */
  spacing: number;
  link: "clean" | "slow" | "poor";
}

interface Result {
  /** The most metres between a remote's two drawn places, for the nearest and for all. */
  nearError: number;
  farError: number;
  longest: number;
  longestWithout: number;
  inView: number;
}

const COUNT = 200;
const SIDE = Math.ceil(Math.sqrt(COUNT));
/** Those with a client, from a corner to the middle. The host steers the rest alike, as a client costs far more. */
const WATCHERS = [0, 52, 97, 112];
const BUDGET = 1200;
const NEAREST = 20;
/** Metres. */
const MAX_ERROR = 0.05;
/** Seconds of joining, in which only the length of messages counts. */
const SETTLING = 2;
const LINKS: Record<Variant["link"], Partial<SimulatedLinkConditions>> = {
  clean: { latency: 0.03 },
  slow: { latency: 0.075 },
  poor: POOR_LINK,
};
const VARIANTS: Variant[] = [
  { spacing: 3, link: "clean" },
  { spacing: 1.5, link: "clean" },
  { spacing: 1.5, link: "slow" },
  { spacing: 3, link: "poor" },
];

function openPlaza({ spacing, link }: Variant, snapshotBudget: number): { net: Network; longest: number; run(): void } {
  const net = createNetwork(addFloor, { tickRate: TICK_RATE, snapshotBudget });
  const inputs = Array.from({ length: COUNT }, (_, index) => {
    const position = { x: (index % SIDE) * spacing, y: 0, z: Math.floor(index / SIDE) * spacing };
    const player = WATCHERS.includes(index) ? net.join({ position }, LINKS[link]) : null;
    const body = player?.body ?? spawnCharacter(net.world, { position, pushesSoftly: true });
    setLabel(body, { name: `Player ${index}` });
    return (player?.client ?? body).input;
  });
  const run = (): void => net.run(1, () => inputs.forEach((input, index) => void steer(input, index, net.world.tick)));
  const plaza = { net, longest: 0, run };
  for (const { down } of net.players) {
    const { deliver } = down;
    Object.assign(down, {
      deliver(bytes: Uint8Array): void {
        plaza.longest = Math.max(plaza.longest, bytes.length);
        deliver(bytes);
      },
    });
  }
  return plaza;
}

const measureGap = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** How far each remote is drawn from where it is with no budget, the nearest first. */
function listErrors({ client }: Player, { client: free }: Player): number[] {
  const own = getDrawPose(free.world, free.character as Character).position;
  const drawn = new Map(client.remotes.map((it) => [it.id, getDrawPose(client.world, it).position]));
  return free.remotes
    .map((it) => ({ ours: drawn.get(it.id), theirs: getDrawPose(free.world, it).position }))
    .sort((a, b) => measureGap(a.theirs, own) - measureGap(b.theirs, own))
    .map(({ ours, theirs }) => (ours ? measureGap(ours, theirs) : Infinity));
}

function measurePlaza(variant: Variant, seconds: number): Result {
  const [limited, free] = [BUDGET, Infinity].map((budget) => openPlaza(variant, budget));
  let [nearError, farError] = [0, 0];
  for (let tick = 0; tick < (SETTLING + seconds) * TICK_RATE; tick++) {
    limited.run();
    free.run();
    if (tick < SETTLING * TICK_RATE) continue;
    for (const [index, player] of limited.net.players.entries()) {
      const errors = listErrors(player, free.net.players[index]);
      nearError = Math.max(nearError, ...errors.slice(0, NEAREST));
      farError = Math.max(farError, ...errors);
    }
  }
  const inView = Math.min(...limited.net.players.map(({ client }) => client.remotes.length));
  return { nearError, farError, longest: limited.longest, longestWithout: free.longest, inView };
}

async function run({ quick }: Options): Promise<Report> {
  const results = VARIANTS.map((variant) => measurePlaza(variant, quick ? 4 : 20));
  const findWorst = (key: keyof Result): number => Math.max(...results.map((it) => it[key]));
  return {
    rows: results.map((result, i) => ({
      "m apart": VARIANTS[i].spacing,
      link: VARIANTS[i].link,
      "in view": result.inView,
      "cm off, nearest 20": 100 * result.nearError,
      "cm off, any": 100 * result.farError,
      "longest message": result.longest,
      "with no budget": result.longestWithout,
    })),
    targets: [
      {
        name: "The nearest 20, from where they are with no budget",
        value: findWorst("nearError"),
        atMost: MAX_ERROR,
        unit: "m",
      },
      { name: "The longest message, joining included", value: findWorst("longest"), atMost: BUDGET, unit: "bytes" },
    ],
  };
}

export const suite: Suite = {
  name: "budget",
  about: "How 200 players who run and jump in one plaza are drawn, with snapshots of 1,200 bytes and with no budget.",
  run,
};
