// What a browser's bundle has in place of baker-node.ts.
import { type Navigation, stopFollowing } from "../navigation.ts";

type Baker = typeof import("./baker.ts");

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
