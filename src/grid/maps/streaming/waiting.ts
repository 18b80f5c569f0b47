// Whatever needs a map that has not arrived is broken off, and done again once it has. So no result depends on the wait.
import { show } from "../../../base/check.ts";
import { checkFunction } from "../../../base/kinds.ts";

/** Thrown in place of reading a tile whose map is on its way. */
export class NotLoadedError extends Error {
  override name = "NotLoadedError";
  /** Resolves when it is worth trying again. */
  readonly arrival: Promise<void>;

  constructor(map: string, arrival: Promise<void>) {
    super(`${show(map)} is a part of the world that is not loaded. Wrap the call: await whenLoaded(() => ...).`);
    this.arrival = arrival;
  }
}

/**
 * Makes a call that reads tiles of a streamed world, such as `setTile` or `findTilePath`, once their maps are loaded.
 * It is made again for each map that it turns out to need, so it should do nothing else.
 */
export async function whenLoaded<Result>(call: () => Result): Promise<Result> {
  checkFunction("whenLoaded: call", call);
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (!(error instanceof NotLoadedError)) throw error;
      await error.arrival;
    }
  }
}

/** What a call gives, or undefined if it needs a map that has not arrived. */
export function ifLoaded<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof NotLoadedError) return undefined;
    throw error;
  }
}
