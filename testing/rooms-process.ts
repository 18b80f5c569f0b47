// One process of a cluster: node rooms-process.ts REDIS_URL
import { matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { serveRooms } from "./rooms-game.ts";

const redis = process.argv[2];
const { url } = await serveRooms({
  presence: new RedisPresence(redis),
  driver: new RedisDriver(redis),
  // So that a test can choose where a room is made, by whom it asks.
  selectProcessIdToCreateRoom: async () => matchMaker.processId,
});
console.log(url);
