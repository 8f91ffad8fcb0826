import { feature } from "../feature.js";

/**
 * Bands all lights at once. How bright the surface is depends on the lights alone, and where it lies only picks a band,
 * so more lights give no more tones. Lights gather in three groups:
 * - suns have no falloff, and the strongest at each point picks the band;
 * - skies pick the band only without a sun worth the name, or they would fill every cast shadow;
 * - lamps fade with distance or cone, and add flat pools to the rest.
 */
export const combinedLights = feature({
  parameters: {},
  functions: `
struct ToonGroup {
  total: vec3f,
  // The colour of the light that gives the most here, how much that is, and the most that any could give.
  leader: vec3f,
  best: f32,
  peak: f32,
}
struct ToonLights {
  suns: ToonGroup,
  skies: ToonGroup,
  lamps: ToonGroup,
  ground: vec3f,
  // As lamps.best, with a gentler falloff.
  lampFacing: f32,
  // What the suns together would give a smooth surface.
  sunlight: f32,
}
fn toonNoLights() -> ToonLights {
  let empty: ToonGroup = ToonGroup(vec3f(0.0), vec3f(0.0), 0.0, 0.00001);
  return ToonLights(empty, empty, empty, vec3f(0.0), 0.0, 0.0);
}
fn toonJoin(others: ToonGroup, color: vec3f, h: f32) -> ToonGroup {
  let strength: f32 = max(toonMax(color), 0.00001);
#ifdef TOON_NO_RIVALS
  // A light that is alone in its group needs no weighing.
  return ToonGroup(color, color, h, strength);
#else
  let given: f32 = strength * h;
  let leader: vec3f = select(others.leader, color, given >= others.best);
  return ToonGroup(others.total + color, leader, max(others.best, given), max(others.peak, strength));
#endif
}
fn toonValueOf(group: ToonGroup) -> f32 {
#ifdef TOON_NO_RIVALS
  return group.best;
#else
  return group.best / group.peak;
#endif
}
fn toonGather(earlier: ToonLights, light: ToonLight, h: f32) -> ToonLights {
  var lights: ToonLights = earlier;
  if (light.isSky) {
    lights.skies = toonJoin(lights.skies, light.color, h);
    lights.ground += light.ground;
#ifndef TOON_NO_LAMPS
  } else if (light.falloff != 1.0) {
    // Strength above 1 widens a lamp's pools instead of bleaching them.
    let excess: f32 = max(1.0, toonMax(light.color));
    // Light with no direction arrives already shaded, and is banded as it is.
    let isShaded: bool = dot(light.direction, light.direction) == 0.0;
    var reach: f32 = min(1.0, excess * light.falloff);
#if defined(USEPHYSICALLIGHTFALLOFF) || defined(USEGLTFLIGHTFALLOFF)
    // The inverse square as the eye sees it.
    reach = select(sqrt(reach), reach, isShaded);
#endif
    if (reach > 0.02 && toonMax(light.color) > 0.0) {
      lights.lamps = toonJoin(lights.lamps, light.color / excess, h * reach);
      lights.lampFacing = max(lights.lampFacing, h * select(pow(reach, 0.3), reach, isShaded) * toonMax(light.color) / excess);
    }
#endif
  } else {
    lights.suns = toonJoin(lights.suns, light.color, h);
    lights.sunlight += toonMax(light.color) * max(0.0, 2.0 * h - 1.0);
  }
  return lights;
}
fn toonWithStrength(color: vec3f, strength: f32) -> vec3f {
  return color * (strength / max(toonMax(color), 0.00001));
}
fn toonSunShare(lights: ToonLights) -> f32 {
  return clamp(4.0 * toonMax(lights.suns.total) / lights.skies.peak, 0.0, 1.0);
}
// The value to band for suns and skies.
fn toonDaylightValue(lights: ToonLights) -> f32 {
#ifdef TOON_NO_SUNS
  return toonValueOf(lights.skies);
#else
  var sunValue: f32 = toonValueOf(lights.suns);
#ifndef TOON_NO_RIVALS
  // Among many weak suns every point faces one. So their sum must earn the band too, and more so past three of them.
  let total: f32 = max(toonMax(lights.suns.total), 0.00001);
  sunValue = min(sunValue, 0.5 + 0.5 * lights.sunlight / (min(total, 1.0) * max(1.0, total / (3.0 * lights.suns.peak))));
#endif
  return mix(toonValueOf(lights.skies), sunValue, toonSunShare(lights));
#endif
}
// Every pixel runs this, so the terms are arranged to leave the least work on vectors.
fn toonDaylight(lights: ToonLights, tone: vec3f, topShare: f32) -> vec3f {
  let total: f32 = max(toonMax(lights.suns.total + lights.skies.total), 0.00001);
  let exposure: f32 = clamp(1.0 / total, 0.0, 1.0);
  // Light beyond full strength lifts the shade a little.
  var lift: f32 = 0.2 - 0.2 * exposure;
  var hue: vec3f = lights.skies.total;
  var strength: f32 = exposure;
#ifndef TOON_NO_SUNS
  // So does a sky that outshines the sun, as on a hazy day.
  lift += 1.5 * toonSunShare(lights) * clamp(toonMax(lights.skies.total) * (1.0 / total) - 0.5, 0.0, 1.0);
  // The top band takes the colour of the sun that it faces; the shade takes that of all lights, the sky's first.
#ifdef TOON_NO_RIVALS
  hue += lights.suns.total * (0.5 + 0.5 * topShare);
#else
  hue += mix(0.5 * lights.suns.total, lights.suns.leader, topShare);
#endif
  strength *= total / max(toonMax(hue), 0.00001);
#endif
  let lifted: vec3f = tone + lift * clamp(1.0 - tone, vec3f(0.0), vec3f(1.0));
  return lights.ground * (exposure - exposure * lifted) + hue * (strength * lifted);
}
fn toonDaylightStrength(lights: ToonLights) -> f32 {
  return min(1.0, toonMax(lights.suns.total + lights.skies.total));
}
// The value to band for lamps. In the dark the eye adapts, so their falloff counts for less.
fn toonLampValue(lights: ToonLights) -> f32 {
  return mix(lights.lampFacing, lights.lamps.best, toonDaylightStrength(lights)) / lights.lamps.peak;
}
// By day the darkest band of a lamp adds nothing, and the others less, so that pools do not wash the picture out.
fn toonLamplight(lights: ToonLights, tone: vec3f, darkest: vec3f) -> vec3f {
  let day: f32 = toonDaylightStrength(lights);
  let strength: f32 = min(1.0, toonMax(lights.lamps.total)) * (1.0 - 0.3 * day);
  return toonWithStrength(lights.lamps.leader, strength) * max(vec3f(0.0), tone - darkest * day);
}`,
  light: `
#if defined(TOON_LIGHTING_BANDS) && defined(TOON_LIGHTS_COMBINED)
let toonDay: f32 = toonDaylightValue(toonLights);
let toonDayPixel: f32 = toonPixelOf(toonDay);
let toonDayTop: f32 = toonTopShare(toonDay, toonDayPixel);
toon.light += toonDaylight(toonLights, toonTone(toonDay, toonDayPixel), toonDayTop);
toon.full += toonDaylight(toonLights, vec3f(1.0), toonDayTop);
#ifndef TOON_NO_LAMPS
let toonLamp: f32 = toonLampValue(toonLights);
let toonLampTone: vec3f = toonTone(toonLamp, toonPixelOf(toonLamp));
toon.light += toonLamplight(toonLights, toonLampTone, toonDarkestTone());
// By day a lamp has no shade side of its own.
toon.full += toonLamplight(toonLights, mix(vec3f(1.0), toonLampTone, toonDaylightStrength(toonLights)), toonDarkestTone());
#endif
#endif`,
});
