import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { hashOfThree } from "../hull/weld.js";
import type { HullStore } from "./hullStore.js";
import type { Shape } from "./shape.js";
import type { StoredHull } from "./storedHull.js";

// A joint hull is rebuilt whenever a member comes or goes, so streamed terrain must not grow into one.
const MOST_MEMBERS = 32;
const MOST_JOINT_TRIANGLES = 500_000;

const isShown = (mesh: AbstractMesh): boolean => mesh.isVisible && mesh.isEnabled() && mesh.visibility > 0;
const addIfShown = (count: number, mesh: AbstractMesh): number => count + Number(isShown(mesh));

/** One hull over several meshes that are one surface, as glTF makes of a mesh with several materials. */
export class Joint {
  /** Whether a member can be seen through, or is hidden in some instance of the model, as `holds` last found. */
  hasWindow = false;
  private checkedAt = -1;
  private isTogether = false;

  constructor(
    readonly stored: StoredHull,
    readonly members: readonly Shape[],
  ) {}

  /** False while a member is hidden or has moved off, which leaves the others with a real border. */
  holds(stamp: number): boolean {
    if (stamp !== this.checkedAt) {
      this.checkedAt = stamp;
      const first = this.members[0].mesh;
      const copies = first.instances.reduce(addIfShown, 0);
      this.isTogether = true;
      this.hasWindow = false;
      for (const member of this.members) {
        const { mesh } = member;
        this.hasWindow ||=
          member.hasWindow(stamp) || (mesh !== first && mesh.instances.reduce(addIfShown, 0) !== copies);
        this.isTogether &&=
          isShown(mesh) === isShown(first) &&
          mesh.instances.length === first.instances.length &&
          mesh.getWorldMatrix().equals(first.getWorldMatrix());
      }
    }
    return this.isTogether;
  }
}

/** Meshes that share a parent, a place and a rig, with the border edges of those that have been compared. */
interface Family {
  readonly key: string;
  readonly members: Map<Shape, { edges: number[]; neighbours: Set<Shape> } | null>;
  readonly owners: Map<number, Shape>;
}

/** Finds the meshes that continue one another's surface, so that no line is drawn where they meet. */
export class Seams {
  private readonly families = new Map<string, Family>();
  private readonly familyOf = new Map<Shape, Family>();

  constructor(private readonly store: HullStore) {}

  add(shape: Shape): void {
    const { mesh, own, recipes } = shape;
    if (!own?.hull.hasBorder || shape.triangleCount > MOST_JOINT_TRIANGLES) return;
    const place = [mesh.position, mesh.rotationQuaternion ?? mesh.rotation, mesh.scaling].map((part) => part.asArray());
    const rig = [mesh.skeleton?.uniqueId, recipes[0].boneInfluences, recipes[0].morphs.length];
    const key = [mesh.parent?.uniqueId, rig, place].join();
    const family = this.families.get(key) ?? { key, members: new Map(), owners: new Map() };
    this.families.set(key, family);
    this.familyOf.set(shape, family);
    // Most families have one member, whose edges are never needed.
    const [first] = family.members.keys();
    family.members.set(shape, null);
    if (first) for (const member of [first, shape]) this.compare(family, member);
  }

  remove(shape: Shape): void {
    const family = this.familyOf.get(shape);
    if (!family) return;
    const { edges = [], neighbours = [] } = family.members.get(shape) ?? {};
    for (const edge of edges) if (family.owners.get(edge) === shape) family.owners.delete(edge);
    for (const neighbour of neighbours) {
      family.members.get(neighbour)!.neighbours.delete(shape);
      this.dissolve(neighbour);
    }
    this.familyOf.delete(shape);
    family.members.delete(shape);
    if (family.members.size === 0) this.families.delete(family.key);
  }

  jointOf(shape: Shape): Joint | null {
    if (shape.joint?.stored.isStale) this.dissolve(shape);
    if (shape.joint === undefined) this.join(shape);
    return shape.joint ?? null;
  }

  private compare({ members, owners }: Family, shape: Shape): void {
    if (members.get(shape)) return;
    const edges: number[] = [];
    const neighbours = new Set<Shape>();
    shape.own?.hull.forEachBorder((from, to) => {
      const other = owners.get(hashOfThree(to, from, 0));
      if (other && other.own !== shape.own) neighbours.add(other);
      edges.push(hashOfThree(from, to, 0));
    });
    for (const edge of edges) owners.set(edge, shape);
    members.set(shape, { edges, neighbours });
    for (const neighbour of neighbours) {
      members.get(neighbour)!.neighbours.add(shape);
      this.dissolve(neighbour);
    }
  }

  private join(shape: Shape): void {
    shape.joint = null;
    const found = new Set([shape]);
    let triangles = 0;
    for (const member of found) {
      triangles += member.triangleCount;
      if (found.size > MOST_MEMBERS || triangles > MOST_JOINT_TRIANGLES) return;
      this.familyOf
        .get(member)
        ?.members.get(member)
        ?.neighbours.forEach((neighbour) => found.add(neighbour));
    }
    if (found.size === 1) return;
    // In an order that copies of the model share, so that they share the hull.
    const members = [...found].sort((a, b) => a.recipes[0].geometry.uniqueId - b.recipes[0].geometry.uniqueId);
    const joint = new Joint(
      this.store.acquire(
        members.flatMap(({ recipes }) => recipes),
        false,
      ),
      members,
    );
    let patch = 0;
    for (const member of members) {
      member.joint = joint;
      member.firstPatch = patch;
      patch += member.recipes.length;
    }
  }

  private dissolve(shape: Shape): void {
    const { joint } = shape;
    if (joint) this.store.release(joint.stored);
    for (const member of joint?.members ?? [shape]) {
      member.joint = undefined;
      member.onChange();
    }
  }
}
