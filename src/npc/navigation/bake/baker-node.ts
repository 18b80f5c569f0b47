import type { Feature } from "../../../character/features/feature.ts";
import type { Navigation } from "../navigation.ts";
import { BUILT_IN } from "./abilities.ts";
import * as baker from "./baker.ts";

/** Not a re-export, which the build would resolve before a bundler could swap this file. */
export const MOVES_AT_HAND: readonly Feature[] = BUILT_IN;

/** Calls back with the baker, for a navigation that needs it. Outside a browser that is at once. */
export function withBaker(_: Navigation, use: (loaded: typeof baker) => void): void {
  use(baker);
}
