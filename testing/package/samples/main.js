// A game's page. The test writes subpaths.js, which imports every subpath.
import { playParts } from "./parts.js";
import * as subpaths from "./subpaths.js";

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
const inWorker = new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => resolve(message);
});

window.outcome = Promise.all([playParts("/"), inWorker]).then(([page, worker]) => ({
  exports: Object.values(subpaths).map((subpath) => Object.keys(subpath).length),
  page,
  worker,
}));
