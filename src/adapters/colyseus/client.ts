export { type Connection, type ConnectionOptions, joinRoom, leaveRoom } from "./connection.ts";
export type { Destination } from "./protocol.ts";
