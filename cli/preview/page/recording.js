// Looks up what the runtime showed at a moment. Nothing here knows what a cue does.

/**
 * @typedef {object} Figure
 * @property {number} member
 * @property {Pose} pose
 * @property {string} doing The animation that it was last given, for a while.
 *
 * @typedef {object} FrameState
 * @property {Camera | null} camera
 * @property {string} cameraName
 * @property {Figure[]} figures
 * @property {number} fade
 * @property {number} bars
 * @property {{line: Line, shown: number} | null} speech
 * @property {Candidate[]} candidates
 */

/** Times in the page are rounded to this. */
const INSTANT = 1e-6;

/**
 * The index of the last of some sorted items that has begun; -1 for none.
 * @template Item
 * @param {Item[]} items
 * @param {number} time
 * @param {(item: Item) => number} timeOf
 */
function lastBegun(items, time, timeOf) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(items[middle]) <= time + INSTANT) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @param {Curve} curve @param {number} time */
function valuesAt(curve, time) {
  const index = lastBegun(curve, time, (row) => row[0]);
  if (index < 0) return [];
  const [from, to] = [curve[index], curve[index + 1]];
  if (to?.length !== from.length) return from.slice(1);
  return mixed(from, to, clamp((time - from[0]) / (to[0] - from[0]), 0, 1)).slice(1);
}

/** @param {number[]} values @returns {Camera} */
function cameraFrom(values) {
  const rotation = normalized(values.slice(3, 7));
  return { position: values.slice(0, 3), rotation, fov: values[7] ?? 0, ortho: values[8] ?? 0 };
}

/** @param {Curve} curve @param {number} time */
function poseAt(curve, time) {
  const values = valuesAt(curve, time);
  return values.length > 0 ? cameraFrom(values) : null;
}

/** The unbroken stretches of a curve's positions: a cut starts a new one. @param {Curve} curve */
function pathsOf(curve) {
  /** @type {Vec[][]} */
  const paths = [];
  curve.forEach((row, index) => {
    if (row.length === 1) return;
    const before = curve[index - 1];
    if (!before || before.length === 1 || row[0] - before[0] <= INSTANT) paths.push([]);
    paths[paths.length - 1].push(row.slice(1, 4));
  });
  return paths;
}

/** @param {AssetData} asset @param {NodeRecording} recording @param {Cue[]} fired @param {number} time */
function cameraNameAt(asset, recording, fired, time) {
  const view = recording.views[lastBegun(recording.views, time, (row) => row[0])]?.[1];
  if (view) return view;
  const channel = asset.channels?.findLast(
    ({ actor, keys }) => actor === undefined && keys[0].time <= time + INSTANT,
  );
  return channel?.name ?? String(fired.findLast((cue) => cue.name === "shot")?.fields.name ?? "");
}

/** @param {Cue[]} fired @param {string} id @param {number} time */
function doingAt(fired, id, time) {
  const clipOf = (/** @type {Cue} */ { fields }) => fields.clip ?? fields.action ?? fields.pose;
  const cue = fired.findLast((each) => (each.fields.who ?? each.fields.actor) === id && clipOf(each));
  return cue && (cue.fields.holds || time - cue.time < 1.5) ? String(clipOf(cue)) : "";
}

/** @param {NodeRecording} recording @param {number} time */
function speechAt(recording, time) {
  const line = recording.lines[lastBegun(recording.lines, time, (each) => each.from)];
  if (!line || (time + INSTANT >= line.until && line.until < recording.length)) return null;
  if (!line.isTyped) return { line, shown: line.length };
  return { line, shown: Math.floor(valuesAt(recording.typed, time)[0] + 1e-3) };
}

/** @param {AssetData} asset @param {NodeRecording} recording @param {number} time @returns {FrameState} */
function frameStateAt(asset, recording, time) {
  const fired = recording.cues.slice(0, lastBegun(recording.cues, time, (cue) => cue.time) + 1);
  const [fade = 0, bars = 0] = valuesAt(recording.screen, time);
  const figures = recording.cast.flatMap((curve, member) => {
    const pose = poseAt(curve, time);
    return pose ? [{ member, pose, doing: doingAt(fired, asset.cast[member].id, time) }] : [];
  });
  return {
    camera: poseAt(recording.camera, time),
    cameraName: cameraNameAt(asset, recording, fired, time),
    figures,
    fade,
    bars,
    speech: speechAt(recording, time),
    candidates: fired.findLast((cue) => cue.candidates)?.candidates ?? asset.candidates ?? [],
  };
}

/** @returns {NodeRecording} */
function emptyRecording() {
  return { length: 0, camera: [], screen: [], clock: [], typed: [], cast: [], views: [], lines: [], cues: [] };
}

/** @param {AssetData} rig @param {RigCamera} camera @returns {NodeRecording} */
function recordingThrough(rig, { name, span, fields, length, camera }) {
  const cue = { time: 0, until: length, name: "camera", fields: { vcam: name, ...fields }, subject: name, span };
  return { ...emptyRecording(), length, camera, cast: rig.standIns ?? [], views: [[0, name]], cues: [cue] };
}
