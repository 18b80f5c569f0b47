// The game's own Colyseus state. Movement is not in it.
import { schema, t } from "@colyseus/schema";

export const State = schema({ coin: t.uint8().default(0), scores: t.map("uint16") }, "State");
export type State = InstanceType<typeof State>;
