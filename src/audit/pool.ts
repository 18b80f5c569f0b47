// Shares tasks between this thread and workers. Results come back in the order of the tasks.
import type { Worker } from "node:worker_threads";
import type { Result } from "./bots/attempt.ts";
import type { Bot, Recipe } from "./bots/bot.ts";
import { runTask, type Task } from "./bots/task.ts";

export interface Pool {
  run(tasks: Task[]): Promise<Result[]>;
  close(): Promise<unknown>;
}

/** A small level is done before a worker could have started. */
const STEPS_BEFORE_WORKERS = 400_000;
const MIN_TASKS_EACH = 4;

// Asking the process for Node's modules, and not importing them, leaves bundlers nothing to resolve.
const nodeThreads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
const nodeOs = globalThis.process?.getBuiltinModule?.("node:os");

/** A browser has one, as far as an audit goes. */
export function countCores(): number {
  return nodeOs?.availableParallelism() ?? 1;
}

function ask(worker: Worker, tasks: Task[]): Promise<Result[]> {
  return new Promise((resolve, reject) => {
    worker.once("error", reject).once("message", (results) => {
      worker.off("error", reject);
      resolve(results);
    });
    worker.postMessage(tasks);
  });
}

export function createPool(bot: Bot, recipe: Recipe, threads: number): Pool {
  const started: Worker[] = [];
  const ready: Worker[] = [];
  let failure: unknown;

  function start(Thread: typeof Worker): void {
    const script = new URL(/* @vite-ignore */ /* webpackIgnore: true */ "./worker.js", import.meta.url);
    // Flags of the main script, such as --input-type, may be errors in a worker.
    const worker = new Thread(script, { workerData: recipe, execArgv: [] });
    worker.once("message", () => ready.push(worker));
    worker.on("error", (error) => {
      failure = error;
    });
    started.push(worker);
  }

  async function run(tasks: Task[]): Promise<Result[]> {
    if (failure) throw failure;
    while (nodeThreads && bot.steps > STEPS_BEFORE_WORKERS && started.length < threads - 1) start(nodeThreads.Worker);
    const workers = ready.slice(0, Math.floor(tasks.length / MIN_TASKS_EACH));
    const count = workers.length + 1;
    const shareOf = (thread: number): Task[] => tasks.filter((_, i) => i % count === thread);
    const replies = workers.map((worker, i) => ask(worker, shareOf(i + 1)));
    const shares = [shareOf(0).map((task) => runTask(bot, task)), ...(await Promise.all(replies))];
    return tasks.map((_, i) => shares[i % count][Math.floor(i / count)]);
  }

  return { run, close: () => Promise.all(started.map((worker) => worker.terminate())) };
}
