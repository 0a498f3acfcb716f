// What is around the camera in one take, and in one of its frames.

/**
 * A frame with what the page adds to it.
 * @typedef {Frame & {cameraName: string, candidates: Candidate[], talkers: number[], doing: Map<unknown, string>}} Moment
 *
 * Who or what a finding blames.
 * @typedef {{members: string[], scenery?: string}} Culprits
 */

/** Two times that are nearer than this are the same. */
const INSTANT = 1e-6;

/** @type {ScreenShapes} */
const DEFAULT_SCREEN = { aspects: [{ name: "16:9", ratio: 16 / 9 }], bars: 2.39 };

/** The plan's paths are drawn from this many poses at most. */
const MOST_POSES_SAMPLED = 20_000;

/** @param {ScreenShapes} screen */
function widestRatio({ aspects }) {
  return Math.max(...aspects.map(({ ratio }) => ratio));
}

/** @param {Cue} cue */
function cueEnd(cue) {
  return cue.until ?? cue.time + (Number(cue.fields.over) || 0);
}

/**
 * Splits positions into unbroken paths.
 * @param {(Vec | undefined)[]} positions
 * @param {(index: number) => boolean} breaksAt
 */
function pathsThrough(positions, breaksAt) {
  /** @type {Vec[][]} */
  const paths = [];
  positions.forEach((position, index) => {
    if (!position) return;
    if (!positions[index - 1] || breaksAt(index)) paths.push([]);
    paths[paths.length - 1].push(position);
  });
  return paths;
}

/** @param {AssetData} asset */
function cameraKeysOf({ channels = [] }) {
  return channels.filter(({ actor }) => actor === undefined).flatMap(({ keys }) => keys);
}

class World {
  /** @type {Culprits | null} */
  culprits = null;

  /** @param {Take} take @param {Store} store @param {number} mostSamples */
  constructor(take, store, mostSamples = 400) {
    const { asset, length } = take;
    this.take = take;
    this.asset = asset;
    this.rig = take.rig;
    this.screen = asset.screen ?? DEFAULT_SCREEN;
    this.scenery = take.set ? sceneryOf(store, take.set) : null;

    const most = clamp(Math.floor(MOST_POSES_SAMPLED / (asset.cast.length + 1)), 1, mostSamples);
    const count = clamp(Math.ceil(length * 10), 1, most);
    const shots = [...cameraKeysOf(asset), ...take.cues.filter(({ name }) => name === "shot")].slice(0, most >> 1);
    const settled = new Set(shots.map(cueEnd));
    const even = Array.from({ length: count + 1 }, (_, index) => (index * length) / count);
    const times = [...even, ...settled].sort((a, b) => a - b);
    const frames = take.frames(times);
    const isCut = (/** @type {number} */ index) => frames[index].lastCut !== frames[index - 1].lastCut;
    this.shotCameras = frames.flatMap(({ camera }, index) => (camera && settled.has(times[index]) ? [camera] : []));
    this.cameraPaths = pathsThrough(
      frames.map(({ camera }) => camera?.position),
      isCut,
    );
    /** @type {Vec[][]} Where each member goes. */
    this.walks = asset.cast.map(() => []);
    for (const { member, position } of frames.flatMap(({ figures }) => figures)) this.walks[member].push(position);

    // A scene may play at any height, so without a set its ground is taken to be under its lowest actor.
    const { centre, size } = extentOf(this.walks.flat());
    this.ground = asset.kind === "scene" && !this.scenery ? centre[1] - size[1] / 2 : 0;
    const standIns = new Map(asset.kind === "dialogue" ? take.rig?.cast.map((member) => [member.id, member]) : []);
    /** The size of each member. A speaker has that of its stand-in. */
    this.bodies = asset.cast.map((member) => standIns.get(member.id) ?? member);
  }

  /** Where the cast goes, and the marks. */
  castPoints() {
    return [...this.walks.flat(), ...this.asset.marks.map((mark) => mark.position)];
  }

  /** A view of the whole cast, for when nothing has the camera. @returns {Camera} */
  overview() {
    const { centre, size } = extentOf(this.castPoints());
    const tilt = -0.11;
    const rotation = [Math.sin(tilt), 0, 0, Math.cos(tilt)];
    const back = turned(rotation, [0, 0, 4.5 + Math.hypot(...size)]);
    return { position: plus(plus(centre, [0, 0.8, 0]), back), rotation, fov: 40, ortho: 0 };
  }

  /** @param {number} member */
  isBlamed(member) {
    return this.culprits?.members.includes(this.asset.cast[member].id) ?? false;
  }

  /** @param {number} time @returns {Moment} */
  momentAt(time) {
    const [frame] = this.take.frames([time]);
    const hasBegun = (/** @type {Cue} */ cue) => cue.time <= time + INSTANT;
    const fired = this.take.cues.filter(hasBegun);
    const track = this.asset.channels?.findLast(({ actor, keys }) => actor === undefined && hasBegun(keys[0]));
    const shot = fired.findLast(({ name }) => name === "shot");
    const doing = new Map();
    for (const { fields, time: began } of fired) {
      const clip = fields.clip ?? fields.action ?? fields.pose;
      if (clip) doing.set(fields.who ?? fields.actor, fields.holds || time - began < 1.5 ? String(clip) : "");
    }
    return {
      ...frame,
      cameraName: frame.view ?? track?.name ?? String(shot?.fields.name ?? ""),
      candidates: fired.findLast((cue) => cue.candidates)?.candidates ?? [],
      talkers: this.take.talkers(time),
      doing,
    };
  }
}

/** The ends of the line between two who are talking, carried on past both; none without two. @param {Moment} moment */
function lineOfAction({ talkers, figures }) {
  const [one, other] = talkers.map((talker) => figures.find(({ member }) => member === talker)?.position);
  if (!one || !other) return [];
  const beyond = scaled(normalized(minus(other, one)), 2);
  return [minus(one, beyond), plus(other, beyond)];
}
