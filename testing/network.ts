// A host and its clients, joined by simulated links and stepped together.
import {
  addMesh,
  type Character,
  type CharacterOptions,
  createWorld,
  spawnCharacter,
  type World,
  type WorldEvent,
  type WorldOptions,
} from "surefoot";
import {
  addPeer,
  advanceSimulatedLink,
  type Client,
  createClient,
  createHost,
  createSimulatedLink,
  type Host,
  type HostOptions,
  type LevelEdit,
  type Peer,
  receiveFromHost,
  receiveFromPeer,
  type SimulatedLink,
  type SimulatedLinkConditions,
  stepClient,
  stepHost,
} from "surefoot/net";
import { floor, toMesh } from "./shapes.ts";

export interface Player {
  /** The host's character. */
  readonly body: Character;
  /** The one that its messages go to. */
  host: Host;
  peer: Peer;
  readonly client: Client;
  readonly up: SimulatedLink;
  readonly down: SimulatedLink;
  /** Every event that the client has raised. */
  readonly events: WorldEvent[];
  readonly edits: LevelEdit[];
  isStalled: boolean;
}

export interface Network {
  readonly world: World;
  readonly host: Host;
  readonly players: Player[];
  /** Every event that the host has raised. */
  readonly events: WorldEvent[];
  isStalled: boolean;
  join(options?: CharacterOptions, conditions?: Partial<SimulatedLinkConditions>): Player;
  /** `each` runs before every tick, with the number of that tick in this run. */
  run(ticks: number, each?: (tick: number) => void): void;
}

/** A round trip of 150 ms, with 30 ms of jitter and 5% loss each way. */
export const POOR_LINK = { latency: 0.075, jitter: 0.03, loss: 0.05 };

export function addFloor(world: World): void {
  addMesh(world, toMesh(floor({ x: [-500, 500], z: [-500, 500] })));
}

/** Rough ground of `size` by `size` squares, each a metre wide. */
export function bumps(size: number): { positions: Float32Array; indices: number[] } {
  const side = size + 1;
  const positions = new Float32Array(3 * side * side);
  const indices: number[] = [];
  for (let i = 0; i < side * side; i++) {
    positions.set([i % side, ((i * 7) % 5) / 30, Math.floor(i / side)], 3 * i);
    if (i % side < size && i < side * size) indices.push(i, i + side, i + 1, i + 1, i + side, i + side + 1);
  }
  return { positions, indices };
}

export function createNetwork(
  build: (world: World) => void = addFloor,
  options: WorldOptions & HostOptions = {},
): Network {
  const makeWorld = (): World => {
    const made = createWorld(options);
    build(made);
    return made;
  };
  const world = makeWorld();
  const host = createHost(world, options);
  const players: Player[] = [];

  function join(characterOptions: CharacterOptions = {}, conditions: Partial<SimulatedLinkConditions> = {}): Player {
    const seed = 1000 * players.length;
    const up = createSimulatedLink({
      ...conditions,
      seed: seed + 1,
      deliver: (bytes) => receiveFromPeer(player.host, player.peer, bytes),
    });
    const down = createSimulatedLink({
      ...conditions,
      seed: seed + 2,
      deliver: (bytes) => receiveFromHost(client, bytes),
    });
    const body = spawnCharacter(world, characterOptions);
    const peer = addPeer(host, { character: body, send: down.send });
    const client = createClient(makeWorld(), { send: up.send });
    const player = { body, host, peer, client, up, down, events: [], edits: [], isStalled: false };
    players.push(player);
    return player;
  }

  function step(): void {
    for (const { client, up, events, edits, isStalled } of players) {
      if (!isStalled) stepClient(client);
      if (!isStalled) events.push(...client.events);
      if (!isStalled) edits.push(...client.edits);
      advanceSimulatedLink(up, 1 / world.tickRate);
    }
    if (!network.isStalled) stepHost(host);
    if (!network.isStalled) network.events.push(...world.events);
    for (const { down } of players) advanceSimulatedLink(down, 1 / world.tickRate);
  }

  function run(ticks: number, each?: (tick: number) => void): void {
    for (let tick = 0; tick < ticks; tick++) {
      each?.(tick);
      step();
    }
  }

  const network: Network = { world, host, players, events: [], isStalled: false, join, run };
  return network;
}

/** The events of one character, without those of a spawn or teleport. */
export function eventsOf(events: readonly WorldEvent[], { id }: Character, type?: string): WorldEvent[] {
  return events.filter((event) => {
    const isPlacement = "placement" in event && event.placement;
    return "character" in event && event.character?.id === id && !isPlacement && (!type || event.type === type);
  });
}

/** A client's copy of one of the host's characters. */
export function remoteOf({ client }: Player, { id }: Character): Character {
  const remote = client.remotes.find((character) => character.id === id);
  if (!remote) throw new Error(`The client does not see character ${id}.`);
  return remote;
}
