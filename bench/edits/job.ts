import { createEditableStage } from "../drivers/surefoot.ts";
import type { Options } from "../suite.ts";
import { ATTACHMENTS } from "./attachments.ts";
import { addProps, createFloor, startPlay, type Yard } from "./yard.ts";

const PEERS = { jolt: () => import("../drivers/jolt.ts"), rapier: () => import("../drivers/rapier.ts") };

export interface Job extends Pick<Yard, "isTrigger" | "isAnywhere"> {
  driver: "surefoot" | keyof typeof PEERS;
  attached?: string;
  options: Options;
}

/** Returns what runs one tick, with its edit. */
export async function startYard({ driver, attached, options, ...edit }: Job, count: number): Promise<() => void> {
  const yard = { ...edit, count, seed: options.seed };
  const copyWorld = () => {
    const copy = createEditableStage(createFloor(count));
    addProps(copy, yard);
    return copy.world;
  };
  const own = driver === "surefoot" ? createEditableStage(createFloor(count)) : null;
  const stage = own ?? (await PEERS[driver as keyof typeof PEERS]()).createEditableStage(createFloor(count), count);
  const play = startPlay(stage, yard, addProps(stage, yard));
  const step = own && attached ? await ATTACHMENTS[attached]({ ...options, world: own.world, copyWorld }) : stage.step;
  return () => {
    play();
    step();
  };
}
