import { Canvas, useFrame } from "@react-three/fiber";
import { type ReactNode, useRef, useState } from "react";
import { getMeshPose, type Mesh } from "surefoot";
import type { Connection } from "surefoot/colyseus";
import { advanceClient, type Client, getLabel } from "surefoot/net";
import { CharacterView, Controls, useCharacters, useWorld, World } from "surefoot/react";
import { createMannequin } from "surefoot/three";
import type { Group } from "three";
import { BLOCKS, type Block, COIN_PLACES, LIFT } from "./level.ts";
import type { State } from "./state.ts";

const SUITS = ["#ff7a45", "#3d8bfd", "#b868e0", "#e8508b"].map((color) => createMannequin({ color }));

export function Game({ connection, lift }: { connection: Connection; lift: Mesh }): ReactNode {
  const { client } = connection;
  const [scores, setScores] = useState("");
  return (
    <>
      <p>
        WASD to run, Space to jump, drag to look. Race to the coin. <output>{scores}</output>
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
          <Coin connection={connection} onScores={setScores} />
          <Players client={client} />
        </World>
      </Canvas>
    </>
  );
}

/** The server spawns the characters, so here they are only drawn. */
function Players({ client }: { client: Client }): ReactNode {
  return useCharacters().map((character) => (
    <CharacterView
      key={character.id}
      character={character}
      model={SUITS[Number(getLabel(character).suit) % SUITS.length]}
    >
      {character === client.character && <Controls />}
    </CharacterView>
  ));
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

function Lift({ mesh }: { mesh: Mesh }): ReactNode {
  const world = useWorld();
  const group = useRef<Group>(null);
  useFrame(() => group.current?.position.copy(getMeshPose(world, mesh).position));
  return (
    <group ref={group}>
      <Box {...LIFT} />
    </group>
  );
}

function Box({ color, size, position }: Block): ReactNode {
  return (
    <mesh position={position} castShadow receiveShadow>
      <boxGeometry args={size} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}
