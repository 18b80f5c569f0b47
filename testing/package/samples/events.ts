// Parts add their events to the core's type, which the published declarations must carry through.
import type { WorldEvent } from "surefoot";
import "surefoot/features";

export const types: WorldEvent["type"][] = ["jump", "enterCell", "mantle"];
// @ts-expect-error There is no such event.
export const unknown: WorldEvent["type"] = "jumped";
