import type { Browser, CDPSession } from "playwright-core";
import { chromium } from "playwright-core";
import { programPath } from "../../testing/needs.ts";
import { bundle } from "../bundle.ts";
import type { CrowdPage, DrawerName } from "../crowd/page.ts";
import { median } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

interface Entrant {
  label: string;
  drawer: DrawerName;
  count: number;
}

interface Cost {
  frameMillis: number;
  tickMillis: number;
  megabytes: number;
  inView: number;
  drawCalls: number;
}

const ENTRANTS: Entrant[] = [
  { label: "Surefoot", drawer: "surefoot", count: 5000 },
  { label: "SkinnedMesh and AnimationMixer", drawer: "skinnedMeshes", count: 250 },
  { label: "instanced-mesh, far ones at 5 Hz", drawer: "instancedMesh", count: 5000 },
  { label: "instanced-mesh, all at 60 Hz", drawer: "instancedMeshEveryFrame", count: 5000 },
];
const ENTRY = 'import { openCrowdPage } from "./bench/crowd/page.ts"; globalThis.openCrowdPage = openCrowdPage;';
const WARM_UP_FRAMES = { quick: 60, full: 300 };
const ROUNDS = { quick: 3, full: 15 };
/** In so many frames, an instance that is posed five times a second is posed twice. */
const ROUND_FRAMES = 24;

declare const crowd: CrowdPage;

/** Milliseconds for which the page's own thread has run. It leaves out waits, and WebGL's process. */
async function readThreadTime(session: CDPSession): Promise<number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN);
}

/** Of the heap and of typed arrays, which include the page's copy of each texture. */
async function readMegabytes(session: CDPSession): Promise<number> {
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  return (usedSize + backingStorageSize) / 1e6;
}

/** Each phase's mean milliseconds over a round, less what it costs to ask. */
async function timeRound(session: CDPSession): Promise<{ draw: number; tick: number }> {
  const sums = { idle: 0, tick: 0, draw: 0, settle: 0 };
  let last = await readThreadTime(session);
  for (let frame = 0; frame < ROUND_FRAMES; frame++) {
    for (const phase of ["idle", "tick", "draw", "settle"] as const) {
      const { exceptionDetails } = await session.send("Runtime.evaluate", { expression: `crowd.${phase}()` });
      if (exceptionDetails) throw new Error(`crowd.${phase}: ${exceptionDetails.exception?.description}`);
      const now = await readThreadTime(session);
      sums[phase] += now - last;
      last = now;
    }
  }
  return { draw: (sums.draw - sums.idle) / ROUND_FRAMES, tick: (sums.tick - sums.idle) / ROUND_FRAMES };
}

async function measure(browser: Browser, code: string, { drawer, count }: Entrant, quick: boolean): Promise<Cost> {
  const length = quick ? "quick" : "full";
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on("console", (message) => void (message.type() === "error" && errors.push(message.text())));
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await page.addScriptTag({ type: "module", content: code });
  await page.waitForFunction(() => "openCrowdPage" in globalThis);
  const warmUp = (): Promise<void> =>
    page.evaluate((frames) => {
      for (let frame = 0; frame < frames; frame++) for (const phase of [crowd.tick, crowd.draw, crowd.settle]) phase();
    }, WARM_UP_FRAMES[length]);

  await page.evaluate(`void (globalThis.crowd = openCrowdPage(${count}))`);
  await warmUp();
  const bare = await readMegabytes(session);
  await page.evaluate((name) => crowd.dress(name), drawer);
  await warmUp();
  const rounds = [];
  for (let i = 0; i < ROUNDS[length]; i++) rounds.push(await timeRound(session));
  const megabytes = (await readMegabytes(session)) - bare;
  const counts = await page.evaluate(() => crowd.count());
  await page.close();
  // A shader that failed to compile would draw nothing, and cheaply.
  if (errors.length > 0) throw new Error(`${drawer}: ${errors[0]}`);
  const [frameMillis, tickMillis] = [median(rounds.map((it) => it.draw)), median(rounds.map((it) => it.tick))];
  return { frameMillis, tickMillis, megabytes, ...counts };
}

async function run({ quick }: Options): Promise<Report> {
  const { code } = await bundle(ENTRY);
  const browser = await chromium.launch({ executablePath: programPath("chromium") });
  const costs: Cost[] = [];
  try {
    for (const entrant of ENTRANTS) costs.push(await measure(browser, code, entrant, quick));
  } finally {
    await browser.close();
  }
  const [ours, skinned, instanced] = costs.map(({ frameMillis }) => frameMillis);
  return {
    rows: costs.map((cost, i) => ({
      "drawn with": ENTRANTS[i].label,
      characters: ENTRANTS[i].count,
      "in view": cost.inView,
      "ms a frame": cost.frameMillis,
      "draw calls": cost.drawCalls,
      MB: cost.megabytes,
      "ms a tick, apart": cost.tickMillis,
    })),
    targets: [
      { name: "A frame of 5,000 characters", value: ours / skinned, atMost: 1, unit: "× 250 SkinnedMeshes" },
      { name: "A frame of 5,000 characters", value: ours / instanced, atMost: 0.2, unit: "× instanced-mesh" },
    ],
  };
}

export const suite: Suite = {
  name: "crowd",
  about:
    "the page's own CPU time to pose, update and render a frame of mannequins in Chromium. The GPU's share is not measured.",
  run,
};
