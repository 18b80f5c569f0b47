import { Canvas, useFrame } from "@react-three/fiber";
import { type ReactNode, useRef, useState } from "react";
import type { Mesh } from "surefoot";
import type { Connection } from "surefoot/colyseus";
import { advanceClient, type Client, getLabel } from "surefoot/net";
import { CharacterView, Controls, useCharacters, World } from "surefoot/react";
import { createMannequin } from "surefoot/three";
import type { Group } from "three";
import { BLOCKS, COIN_PLACES } from "./level.ts";
import type { State } from "./state.ts";
import { Balls, Box, Cart, Crates, Lift } from "./things.tsx";

const SUITS = ["#ff7a45", "#3d8bfd", "#b868e0", "#e8508b"].map((color) => createMannequin({ color }));
/** The other buttons bring their own keys. */
const KEYS = { dance: ["KeyL"] };

export function Game({ connection, lift }: { connection: Connection; lift: Mesh }): ReactNode {
  const { client } = connection;
  const [scores, setScores] = useState("");
  return (
    <>
      <p>
        WASD runs, Space jumps, T sits or rides, B pulls a crate, K throws and L dances. Weight on the pink plate raises
        the lift. Race to the coin. <output>{scores}</output>
      </p>
      <Canvas shadows="percentage" flat camera={{ fov: 55 }}>
        <color attach="background" args={["#bfdcf2"]} />
        <hemisphereLight args={["#dce9ff", "#b9a98f", 1.6]} />
        <directionalLight position={[-6, 14, -5]} intensity={2} castShadow>
          <orthographicCamera attach="shadow-camera" args={[-16, 16, 16, -16]} />
        </directionalLight>
        <World world={client.world} advance={(_, seconds) => advanceClient(client, seconds)}>
          {BLOCKS.map((block) => (
            <Box key={block.color} {...block} />
          ))}
          <Lift mesh={lift} />
          <Crates />
          <Balls client={client} />
          <Coin connection={connection} onScores={setScores} />
          <Characters client={client} />
        </World>
      </Canvas>
    </>
  );
}

/** The server spawns the characters, so here they are only drawn. */
function Characters({ client }: { client: Client }): ReactNode {
  return useCharacters().map((character) => {
    const { isCart, suit } = getLabel(character);
    if (isCart) return <Cart key={character.id} character={character} />;
    return (
      <CharacterView key={character.id} character={character} model={SUITS[Number(suit) % SUITS.length]}>
        {character === client.character && <Controls keys={KEYS} />}
      </CharacterView>
    );
  });
}

/** Reads the game's own schema state. */
function Coin({ connection, onScores }: { connection: Connection; onScores(text: string): void }): ReactNode {
  const group = useRef<Group>(null);
  useFrame(({ clock }) => {
    const { room, status } = connection;
    const { coin = 0, scores } = room.state as State;
    const others = [...(scores ?? [])].flatMap(([id, score]) => (id === room.sessionId ? [] : score));
    const text = `You: ${scores?.get(room.sessionId) ?? 0}. Others: ${others.join(", ") || "nobody yet"}.`;
    onScores(status === "connected" ? text : `The connection is ${status}.`);
    group.current?.position.copy(COIN_PLACES[coin]);
    group.current?.rotation.set(0, 3 * clock.elapsedTime, 0);
  });
  return (
    <group ref={group}>
      <mesh castShadow>
        <torusGeometry args={[0.3, 0.1]} />
        <meshStandardMaterial color="#ffcf33" emissive="#7a5200" />
      </mesh>
    </group>
  );
}
