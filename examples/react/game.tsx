import { Canvas } from "@react-three/fiber";
import { type ReactNode, useState } from "react";
import { type Pose, teleportCharacter } from "surefoot";
import { Character, Controls, Level, Platform, useWorld, useWorldEvent, World } from "surefoot/react";
import { createMannequin } from "surefoot/three";
import type { Vector3Tuple } from "three";

// For a file of your own, in a component: useCharacterModel(useLoader(GLTFLoader, "hero.glb"), { height: 1.8 })
const orange = createMannequin();
const blue = createMannequin({ color: "#3d8bfd" });
const START = { x: 0, y: 0, z: 0 };

export function Game(): ReactNode {
  const [jumps, setJumps] = useState(0);
  return (
    <>
      <p>
        WASD to run, Space to jump, drag to look. Take the lift to your friend. <output>Jumps: {jumps}</output>
      </p>
      <Canvas shadows="percentage" flat camera={{ fov: 55 }}>
        <color attach="background" args={["#bfdcf2"]} />
        <hemisphereLight args={["#dce9ff", "#b9a98f", 1.6]} />
        <directionalLight position={[-6, 14, -5]} intensity={2} castShadow>
          <orthographicCamera attach="shadow-camera" args={[-16, 16, 16, -16]} />
        </directionalLight>
        <World ref={(world) => void Object.assign(window, { world })}>
          <Level>
            <Block color="#8fbf7a" size={[26, 1, 26]} position={[0, -0.5, 2]} />
            <Block color="#d9b88f" size={[6, 2, 6]} position={[0, 1, 9.5]} />
          </Level>
          <Platform poseAt={rideUpAndDown}>
            <Block color="#f2c14e" size={[3, 2.2, 3]} position={[0, -1, 5]} />
          </Platform>
          <Character model={orange} position={START}>
            <Controls />
          </Character>
          <Character model={blue} position={[1.8, 2, 9]} yaw={Math.PI} />
          <Rules onJump={() => setJumps((count) => count + 1)} />
        </World>
      </Canvas>
    </>
  );
}

function Rules({ onJump }: { onJump(): void }): null {
  const world = useWorld();
  useWorldEvent("jump", onJump);
  useWorldEvent("fellOut", ({ character }) => teleportCharacter(world, character, START));
  return null;
}

function rideUpAndDown(seconds: number, pose: Pose): void {
  pose.position.y = 1 - Math.cos(seconds);
}

function Block({ color, size, position }: { color: string; size: Vector3Tuple; position: Vector3Tuple }): ReactNode {
  return (
    <mesh position={position} castShadow receiveShadow>
      <boxGeometry args={size} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}
