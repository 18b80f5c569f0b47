import type { StartWorker } from "./job.ts";

export function countCores(): number {
  return navigator.hardwareConcurrency || 1;
}

export const startWorker: StartWorker = (receive) => {
  // Bundlers find workers by this exact form.
  const worker = new Worker(new URL("./worker-browser.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }): void => receive(data);
  worker.onerror = ({ message = "its script did not load" }): void => {
    const remedy = "Use a bundler that follows `new Worker(new URL(...))`, such as Vite, or call bakeNavigation.";
    receive({ error: new Error(`bakeNavigationInWorker: the worker failed: ${message}. ${remedy}`) });
  };
  return { send: (request) => worker.postMessage(request), stop: () => worker.terminate() };
};
