import type { Material } from "@babylonjs/core/Materials/material.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { SphericalPolynomial } from "@babylonjs/core/Maths/sphericalPolynomial.js";
import { isIrradiancePending, reflectionOf } from "../engine/pluginInternals.js";

/** An environment texture lights the surface as one sky, from its brightest side. */
export const ENVIRONMENT_LIGHT = `
#ifdef TOON_ENVIRONMENT
let toonSkyLight: vec3f = toonFromDisplay(uniforms.toonSkyColor);
var toonSkyGround: vec3f = vec3f(0.0);
#ifdef TOON_AMBIENT_SKY
toonSkyGround = toonFromDisplay(uniforms.toonGroundColor);
#endif
toonSky(toonSkyLight, toonSkyGround, uniforms.toonSkyDirection, dot(normalW, uniforms.toonSkyDirection));
// Beside a hemispheric light it only adds strength: two skies would put a kink in every band edge.
let toonSkyShare: f32 = step(toonMax(toonLights.skies.total), 0.0);
toonLights.skies.total += toonSkyLight * (1.0 - toonSkyShare);
toonAddLight(toonLightOf(toonSkyLight * toonSkyShare), 1.0);
#endif`;

/** The uniforms of that light, with the values for a texture whose irradiance is not known. */
export const ENVIRONMENT_UNIFORMS = {
  toonSkyColor: [1, 1, 1],
  toonGroundColor: [1, 1, 1],
  toonSkyDirection: [0, 1, 0],
};

const INVERTED_CUBIC_MODE = 6;

/** The texture that lights a material. */
export const environmentOf = (material: Material): BaseTexture | null =>
  reflectionOf(material).texture ?? material.getScene().environmentTexture;

/** Whether the environment's light is known. */
export function isEnvironmentReady(material: Material): boolean {
  const texture = environmentOf(material);
  return !texture || (texture.isReadyOrNotBlocking() && !isIrradiancePending(texture));
}

const luminance = ({ x, y, z }: Vector3): number => 0.2126 * x + 0.7152 * y + 0.0722 * z;

// Reused, since binding runs every frame.
const direction = /*#__PURE__*/ new Vector3();
const color = /*#__PURE__*/ new Vector3();
const ground = /*#__PURE__*/ new Vector3();

function findBrightestSide(irradiance: SphericalPolynomial): void {
  const { x, y, z, xx, yy, zz } = irradiance;
  color
    .copyFrom(xx)
    .addInPlace(yy)
    .addInPlace(zz)
    .scaleInPlace(1 / 3);
  direction.set(luminance(x), luminance(y), luminance(z));
  // An even environment has no such side, and is taken to shine from above.
  if (direction.length() <= 0.02 * luminance(color)) direction.set(0, 1, 0);
  direction.normalize();
  ground.copyFrom(color).scaleInPlace(2);
  x.scaleAndAddToRef(direction.x, color);
  y.scaleAndAddToRef(direction.y, color);
  z.scaleAndAddToRef(direction.z, color);
  ground.subtractInPlace(color);
}

function intensityOf(material: Material): number {
  const { emissiveColor: glow, emissiveTexture } = material as StandardMaterial;
  // A StandardMaterial that glows was made to need no light, and its diffuse colour, white by default, would bleach it.
  return reflectionOf(material).intensity ?? (emissiveTexture || (glow && glow.r + glow.g + glow.b > 0) ? 0 : 1);
}

/** Writes the uniforms of the environment's light. */
export function bindEnvironment(buffer: UniformBuffer, material: Material): void {
  const texture = environmentOf(material);
  if (!texture) return;
  const scene = material.getScene();
  color.setAll(1);
  ground.setAll(1);
  direction.set(0, 1, 0);
  if (texture.sphericalPolynomial) findBrightestSide(texture.sphericalPolynomial);

  // From the texture's space to the world: the reverse of what Babylon's shader does to a normal.
  if (scene.useRightHandedSystem !== texture.invertZ) direction.z *= -1;
  if (texture.coordinatesMode === INVERTED_CUBIC_MODE) direction.y *= -1;
  const { m } = texture.getReflectionTextureMatrix();
  const along = (row: number): number => m[row] * direction.x + m[row + 1] * direction.y + m[row + 2] * direction.z;
  buffer.updateFloat3("toonSkyDirection", along(0), along(4), along(8));

  const intensity = intensityOf(material) * scene.environmentIntensity * scene.iblIntensity;
  const shown = (linear: number): number => Math.max(0, linear * intensity * texture.level) ** (1 / 2.2);
  buffer.updateFloat3("toonSkyColor", shown(color.x), shown(color.y), shown(color.z));
  buffer.updateFloat3("toonGroundColor", shown(ground.x), shown(ground.y), shown(ground.z));
}
