import type { Connection } from "surefoot/colyseus";
import { startBuildMode } from "../build/mode.ts";
import type { Hooks, Session } from "../session.ts";
import { showNotice } from "../ui/notice.ts";
import { BUILD, BUILD_REFUSED } from "./messages.ts";

/** Build mode online. The server builds, and the library brings its edits to every page. */
export function build(session: Session, connection: Connection): Hooks {
  let heard: Connection["room"] | null = null;
  const { frame, refresh } = startBuildMode(session, (request) => {
    const { room, status } = connection;
    if (status !== "connected") return showNotice("You cannot build while the connection is down.");
    // A player who is moved to another process has a new room.
    if (room !== heard) room.onMessage(BUILD_REFUSED, (reason: string) => showNotice(reason));
    heard = room;
    room.send(BUILD, request);
  });

  return {
    frame(seconds) {
      if (connection.client.edits.length > 0) refresh();
      frame(seconds);
    },
  };
}
