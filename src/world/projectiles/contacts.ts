import { type Plane, projectOnPlanes } from "../../base/planes.ts";
import { copyVec3, distance, dot, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";

/** A surface that a projectile lies against. */
interface Contact extends Plane {
  /** A moving mesh's normal as it will be at the end of the tick. */
  readonly finalNormal: Vec3;
  /** Ids, of which one is 0. */
  mesh: number;
  character: number;
  /** Metres per second at which the surface moves along its normal. */
  speed: number;
}

/** What the projectile being solved lies against. It is found afresh for each stretch of its path. */
export interface Contacts {
  readonly items: Contact[];
  count: number;
}

const MAX_CONTACTS = 3;
/** Metres per second at which a projectile has let go of a surface. */
const LEAVING = 1e-6;
/** Metres per second under which meeting a surface is only leaning on it. */
export const LEANING = 1e-3;
/** A wedge that would shoot a projectile out this many times faster than it closes grips it instead. */
const MAX_SQUIRT = 8;

function createContact(): Contact {
  return { normal: vec3(), offset: 0, finalNormal: vec3(), mesh: 0, character: 0, speed: 0 };
}

export function createContacts(): Contacts {
  return { items: Array.from({ length: MAX_CONTACTS }, createContact), count: 0 };
}

const allowed = vec3();

function dropContact(contacts: Contacts, index: number): void {
  const { items } = contacts;
  const dropped = items[index];
  items[index] = items[--contacts.count];
  items[contacts.count] = dropped;
}

export function addContact(contacts: Contacts, surface: Omit<Contact, "offset" | "speed"> & { velocity: Vec3 }): void {
  const { normal, finalNormal, mesh, character, velocity } = surface;
  if (contacts.count === MAX_CONTACTS) dropContact(contacts, 0);
  const contact = contacts.items[contacts.count++];
  copyVec3(contact.normal, normal);
  copyVec3(contact.finalNormal, finalNormal);
  contact.mesh = mesh;
  contact.character = character;
  contact.speed = dot(velocity, normal);
}

export function touchesCharacter(contacts: Contacts, character: number): boolean {
  for (let i = 0; i < contacts.count; i++) if (contacts.items[i].character === character) return true;
  return false;
}

/** Returns whether there were any. */
export function dropCharacterContacts(contacts: Contacts): boolean {
  const { count } = contacts;
  for (let i = count - 1; i >= 0; i--) if (contacts.items[i].character !== 0) dropContact(contacts, i);
  return contacts.count < count;
}

export function dropContactsLeft(contacts: Contacts, velocity: Vec3): void {
  for (let i = contacts.count - 1; i >= 0; i--)
    if (dot(velocity, contacts.items[i].normal) > LEAVING) dropContact(contacts, i);
}

/** Removes the part of a vector that goes into a surface. `out` may be `vector`. */
export function slideOnPlane(out: Vec3, vector: Vec3, normal: Vec3): Vec3 {
  const into = Math.min(0, vector.x * normal.x + vector.y * normal.y + vector.z * normal.z);
  out.x = vector.x - normal.x * into;
  out.y = vector.y - normal.y * into;
  out.z = vector.z - normal.z * into;
  return out;
}

/** Leaves of a velocity or an acceleration what the contacts allow. */
export function slideOnContacts(contacts: Contacts, vector: Vec3): void {
  if (projectOnPlanes(allowed, vector, contacts)) copyVec3(vector, allowed);
  else zeroVec3(vector);
}

/**
 * Changes a velocity by as little as keeps it ahead of every contact, where several bodies close on the projectile.
 * Returns false if they leave no way out.
 */
export function outrunContacts(contacts: Contacts, velocity: Vec3): boolean {
  const { items, count } = contacts;
  let closing = 0;
  let isOneBody = true;
  for (let i = 0; i < count; i++) {
    closing = Math.max(closing, items[i].speed - dot(velocity, items[i].normal));
    isOneBody &&= items[i].mesh === items[0].mesh && items[i].character === items[0].character;
  }
  if (isOneBody || closing <= LEANING) return true;

  for (let i = 0; i < count; i++) items[i].offset = items[i].speed;
  const hasWayOut = projectOnPlanes(allowed, velocity, contacts) && distance(allowed, velocity) <= MAX_SQUIRT * closing;
  for (let i = 0; i < count; i++) items[i].offset = 0;
  if (hasWayOut) copyVec3(velocity, allowed);
  return hasWayOut;
}
