// What the bots have learnt so far, and the batches in which they learn more.

import type { Arrival, Result } from "./bots/attempt.ts";
import { setTick } from "./bots/platforms.ts";
import type { Task } from "./bots/task.ts";
import type { Draft } from "./findings/finding.ts";
import { arrive, type Graph, link, type Place } from "./graph.ts";
import type { Pool } from "./pool.ts";

export interface Search extends Graph {
  readonly pool: Pool;
  readonly falls: Required<Arrival>[];
  readonly drafts: Draft[];
  /** The places from which the harder search for a way out of a trap has been made. */
  readonly searched: Set<Place>;
  /** The aimed jumps and the roams that have been made, as text. */
  readonly tried: Set<string>;
  /** The places before this one have had their systematic moves. */
  expanded: number;
  steps: number;
  /** How many of those were stunts. */
  stuntSteps: number;
  /** How many stunts were left untried, to keep them to their share of the budget. */
  skippedStunts: number;
  readonly budget: number;
  /** No batch starts once this many steps have run. */
  limit: number;
  onBatch(): void;
}

/** The budget is looked at between batches, whose size therefore must not depend on the number of threads. */
const BATCH = 256;
/** A stunt costs as much as a hundred other tasks. */
export const STUNT_BATCH = 16;

function absorb(search: Search, from: Place, { steps, arrivals, falls, triggers, drafts }: Result): void {
  search.steps += steps;
  for (const arrival of arrivals) link(from, arrive(search, arrival));
  for (const id of triggers) search.triggers.add(id);
  from.leaks ||= falls.length > 0;
  search.falls.push(...falls);
  search.drafts.push(...drafts);
}

function takeBatch(tasks: Task[]): Task[] {
  const surplus = tasks.filter(({ type }) => type === "stunt").at(STUNT_BATCH);
  return surplus ? tasks.slice(0, tasks.indexOf(surplus)) : tasks;
}

/** Runs tasks until the steps run out, and returns how many it ran. */
export async function runTasks(search: Search, tasks: Task[]): Promise<number> {
  let done = 0;
  while (done < tasks.length && search.steps < search.limit) {
    const batch = takeBatch(tasks.slice(done, done + BATCH));
    const results = await search.pool.run(batch);
    // Otherwise the platforms would be wherever this thread's last move left them.
    setTick(search.bot.world, 0);
    for (const [i, result] of results.entries()) {
      if (batch[i].type === "stunt") search.stuntSteps += result.steps;
      absorb(search, search.places[batch[i].place], result);
    }
    done += batch.length;
    search.onBatch();
    // Lets a progress bar draw, and workers say that they are ready.
    await new Promise((resolve) => setTimeout(resolve));
  }
  return done;
}

/** Makes the systematic moves from every new place. Returns false if the steps ran out first. */
export async function expandAll(search: Search): Promise<boolean> {
  while (search.expanded < search.places.length && search.steps < search.limit) {
    const fresh = search.places.slice(search.expanded, search.expanded + BATCH);
    search.expanded += await runTasks(
      search,
      fresh.map(({ id, position, headings }) => ({
        type: "expand",
        place: id,
        from: position,
        headings,
        isLarge: !!search.tiles,
      })),
    );
  }
  return search.expanded === search.places.length;
}
