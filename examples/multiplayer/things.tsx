// Draws what is not a player. Each is where the library says, whether that is predicted or the host's word.
import { useFrame } from "@react-three/fiber";
import { type ReactNode, useRef } from "react";
import { type Character, getDrawPose, getMeshPose, getProjectileDrawPosition, type Mesh } from "surefoot";
import type { Client } from "surefoot/net";
import { CrateView, useCrates, useWorld } from "surefoot/react";
import { type Group, type InstancedMesh, Matrix4 } from "three";
import { BALL_RADIUS } from "../abilities/throw.ts";
import { type Block, LIFT } from "./level.ts";

const MAX_BALLS = 256;
const matrix = new Matrix4();

export function Box({ color, size, position }: Block): ReactNode {
  return (
    <mesh position={[position.x, position.y, position.z]} castShadow receiveShadow>
      <boxGeometry args={[size.x, size.y, size.z]} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}

export function Lift({ mesh }: { mesh: Mesh }): ReactNode {
  const world = useWorld();
  const group = useRef<Group>(null);
  useFrame(() => group.current?.position.copy(getMeshPose(world, mesh).position));
  return (
    <group ref={group}>
      <Box {...LIFT} position={{ x: 0, y: 0, z: 0 }} />
    </group>
  );
}

export function Crates(): ReactNode {
  return useCrates().map((crate) => <CrateView key={crate.key} crate={crate} />);
}

export function Cart({ character }: { character: Character }): ReactNode {
  const world = useWorld();
  const group = useRef<Group>(null);
  useFrame(() => {
    const { position, rotation } = getDrawPose(world, character);
    group.current?.position.copy(position);
    group.current?.quaternion.copy(rotation);
  });
  return (
    <group ref={group}>
      <Box color="#d9644a" size={{ x: 1, y: 0.25, z: 1.7 }} position={{ x: 0, y: 0.15, z: 0 }} />
      <Box color="#55657a" size={{ x: 0.3, y: 0.55, z: 1.3 }} position={{ x: 0, y: 0.52, z: -0.15 }} />
    </group>
  );
}

export function Balls({ client }: { client: Client }): ReactNode {
  const balls = useRef<InstancedMesh>(null);
  useFrame(() => {
    if (!balls.current) return;
    balls.current.count = Math.min(client.projectiles.length, MAX_BALLS);
    for (let index = 0; index < balls.current.count; index++) {
      const { x, y, z } = getProjectileDrawPosition(client.world, client.projectiles[index]);
      balls.current.setMatrixAt(index, matrix.makeTranslation(x, y, z));
    }
    balls.current.instanceMatrix.needsUpdate = true;
  });
  return (
    <instancedMesh ref={balls} args={[undefined, undefined, MAX_BALLS]} frustumCulled={false} castShadow>
      <sphereGeometry args={[BALL_RADIUS]} />
      <meshStandardMaterial color="#e8508b" />
    </instancedMesh>
  );
}
