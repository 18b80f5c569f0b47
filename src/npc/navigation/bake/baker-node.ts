import type { Navigation } from "../navigation.ts";
import * as baker from "./baker.ts";

export { BUILT_IN as MOVES_AT_HAND } from "./abilities.ts";

/** Calls back with the baker, for a navigation that needs it. Outside a browser that is at once. */
export function withBaker(_: Navigation, use: (loaded: typeof baker) => void): void {
  use(baker);
}
