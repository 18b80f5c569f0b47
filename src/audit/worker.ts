import { parentPort, workerData } from "node:worker_threads";
import { createBot } from "./bots/bot.ts";
import { runTask, type Task } from "./bots/task.ts";

const bot = await createBot(workerData);
parentPort?.on("message", (tasks: Task[]) => parentPort?.postMessage(tasks.map((task) => runTask(bot, task))));
parentPort?.postMessage("ready");
