// A setup module for the audit, which gives its bots a game's own ladder mode.
import { rungs } from "../examples/abilities/rungs.ts";

export const features = [rungs];
