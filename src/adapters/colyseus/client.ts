export { type Connection, type ConnectionOptions, joinRoom, leaveRoom } from "./connection.ts";
export type { RoomDestination } from "./protocol.ts";
