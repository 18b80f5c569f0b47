// What a browser's bundle has in place of baker-node.ts.
import type { Feature } from "../../../character/features/feature.ts";
import { type Navigation, stopFollowing } from "../navigation.ts";

type Baker = typeof import("./baker.ts");

/** A page has only the parkour moves that it imports, and lists for its world. */
export const MOVES_AT_HAND: readonly Feature[] = [];

let baker: Baker | undefined;

/** Calls back with the baker, once it has been downloaded. Until then the navigation keeps the mesh that it has. */
export function withBaker(navigation: Navigation, use: (loaded: Baker) => void): void {
  if (baker) use(baker);
  else {
    import("./baker.ts")
      .then((loaded) => {
        baker = loaded;
        use(loaded);
      })
      .catch((error) => stopFollowing(navigation, error));
  }
}
