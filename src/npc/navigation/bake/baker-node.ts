import type { Navigation } from "../navigation.ts";
import * as baker from "./baker.ts";

/** Calls back with the baker, for a navigation that needs it. Outside a browser that is at once. */
export function withBaker(_: Navigation, use: (loaded: typeof baker) => void): void {
  use(baker);
}
