// Keeps something to draw for each crate of a world, as they come and go.
import { type Crate, listCrates, type World } from "../../index.ts";
import { countCrateChanges } from "../../world/crates/set.ts";

/** The colour of a crate that the game gives no model. */
export const WOOD = "#b07d48";

interface CrateHolders<Holder> {
  readonly world: World;
  readonly byCrate: ReadonlyMap<Crate, Holder>;
  /** The world's count of crates that had come or gone, when they were last matched. */
  changes: number;
}

export function matchCrates<Holder, Views extends CrateHolders<Holder>>(
  views: Views & CrateHolders<Holder>,
  add: (views: Views, crate: Crate) => Holder,
  remove: (holder: Holder) => void,
): void {
  const changes = countCrateChanges(views.world);
  if (views.changes === changes) return;
  const byCrate = views.byCrate as Map<Crate, Holder>;
  const crates = new Set(listCrates(views.world));
  for (const [crate, holder] of byCrate) if (!crates.has(crate) && byCrate.delete(crate)) remove(holder);
  for (const crate of crates) if (!byCrate.has(crate)) byCrate.set(crate, add(views, crate));
  views.changes = changes;
}
