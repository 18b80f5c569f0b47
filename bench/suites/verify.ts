import { createReadStream } from "node:fs";
import { mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startRecording, streamCapture, verifyCapture } from "surefoot/replay";
import { measureFresh } from "../fresh.ts";
import { MEGABYTE, measureLiveBytes } from "../meters.ts";
import { createRoamers } from "../roamers.ts";
import { createScene, type Scene } from "../scenes.ts";
import type { Options, Report, Suite } from "../suite.ts";

const WALKERS = 20;
const SHORT_SECONDS = { quick: 20, full: 80 };
const TIMES = 10;
const MAX_TIME_RATIO = 12;
const MAX_MEMORY_RATIO = 1.2;

async function record(file: string, scene: Scene, seconds: number, seed: number): Promise<void> {
  const { world, runLeg } = createRoamers(scene, WALKERS, seed);
  const recorder = startRecording(world, { seconds: Infinity });
  for (let second = 0; second < seconds; second++) runLeg();
  await writeFile(file, streamCapture(recorder, { maxTriangles: Infinity }));
}

/** Memory is read when the last line has been, while the verifier still holds all that it keeps. */
export async function measureVerifying(job: {
  file: string;
  warmUp: string;
}): Promise<{ micros: number; bytes: number; steps: number }> {
  await verifyCapture(createReadStream(job.warmUp));
  const before = process.cpuUsage();
  const measured = { micros: 0, bytes: 0 };
  async function* read(): AsyncGenerator<Uint8Array> {
    yield* createReadStream(job.file);
    const { user, system } = process.cpuUsage(before);
    Object.assign(measured, { micros: user + system, bytes: await measureLiveBytes() });
  }
  const { verified, characterSteps } = await verifyCapture(read());
  if (!verified) throw new Error(`${job.file} does not verify.`);
  return { ...measured, steps: characterSteps };
}

async function run(options: Options): Promise<Report> {
  const scene = await createScene("level", WALKERS, options.level);
  const folder = await mkdtemp(join(tmpdir(), "surefoot-bench-"));
  try {
    const seconds = SHORT_SECONDS[options.quick ? "quick" : "full"];
    const files = [join(folder, "short.jsonl"), join(folder, "long.jsonl")];
    await record(files[0], scene, seconds, options.seed);
    await record(files[1], scene, TIMES * seconds, options.seed);
    const sizes = await Promise.all(files.map((file) => stat(file)));
    const results = await measureFresh(
      import.meta.url,
      measureVerifying,
      files.map((file) => ({ file, warmUp: files[0] })),
    );
    const [short, long] = results;
    return {
      rows: results.map(({ steps, micros, bytes }, i) => ({
        "character-steps": steps,
        "MB of text": sizes[i].size / MEGABYTE,
        "µs a step": micros / steps,
        "MB alive": bytes / MEGABYTE,
      })),
      targets: [
        {
          name: "Time to verify ten times the capture",
          value: long.micros / short.micros,
          atMost: MAX_TIME_RATIO,
          unit: "×",
        },
        {
          name: "Memory to verify ten times the capture",
          value: long.bytes / short.bytes,
          atMost: MAX_MEMORY_RATIO,
          unit: "×",
        },
      ],
    };
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const suite: Suite = {
  name: "verify",
  about: "CPU time and live memory to verify a capture streamed from a file, and one ten times as long.",
  run,
};
