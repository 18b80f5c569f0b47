// The client's half of a changing level, as a part of its world.
import { hostChecks } from "../../world/level/hosted.ts";
import { MESH_KIND } from "../../world/level/meshes.ts";
import { findPart, type PartKey, removePart, usePart, type WorldPart } from "../../world/part.ts";
import { restoreLevel } from "../level/joining.ts";
import { watchAdded, watchRemoved } from "../level/mirror.ts";
import { printItem } from "../wire/level.ts";
import type { Client } from "./client.ts";

interface ClientPart extends WorldPart {
  readonly client: Client;
}

const CLIENT_PART: PartKey<ClientPart> = { name: "client" };

/** Undoes the host's edits. It does nothing once a later client has taken the world over. */
export function unwatchLevel(client: Client): void {
  const { world, mirror } = client;
  if (findPart(world, CLIENT_PART)?.client !== client) return;
  restoreLevel(mirror);
  hostChecks.delete(world);
  removePart(world, CLIENT_PART);
  client.intake = null;
}

/** How many pieces of the level have come in this session. */
export function countPieces({ intake }: Client): number {
  return intake?.lanes.reduce((sum, { next }) => sum + next, 0) ?? 0;
}

/** Hands the game the edits since the last call. */
export function publishEdits(client: Client): void {
  const { news } = client.mirror;
  if (news.length + client.edits.length > 0) client.edits = news.splice(0);
}

/** Keeps the last step's edits for the next, where it was not the game that stepped. */
export function withholdEdits(client: Client): void {
  for (const edit of client.edits) client.mirror.news.push(edit);
  client.edits = [];
}

export function watchLevel(client: Client): void {
  const { world, mirror } = client;
  // One that was refused has no characters, so the game need not have disposed of it.
  const former = findPart(world, CLIENT_PART)?.client;
  if (former) unwatchLevel(former);
  for (const mesh of world.meshes.values()) mirror.shapes.unread.add(mesh);
  hostChecks.set(world, (mesh) => {
    const { print } = printItem({ kind: MESH_KIND, item: mesh });
    return mirror.own.has(print) || mirror.given.has(print);
  });
  usePart(
    world,
    CLIENT_PART,
    (): ClientPart => ({
      client,
      onAddItem(kind, item): void {
        watchAdded(mirror, kind, item);
        for (const receiver of client.receivers) receiver.onAddItem?.(kind, item);
      },
      onRemoveItem: (kind, item) => watchRemoved(mirror, kind, item),
    }),
  );
}
