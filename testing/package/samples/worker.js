import { playParts } from "./parts.js";

playParts("/").catch(String).then(postMessage);
