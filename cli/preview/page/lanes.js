// Sorts a take's keys and cues into the lanes of the timeline.

/**
 * @typedef {{cue: Cue, until: number, label: string}} LaneItem
 * @typedef {{label: string, tone: string, items: LaneItem[]}} Lane
 */

/**
 * The order of the lanes, and the cues that go in each. Any other cue is the game's own.
 * @type {Record<string, string[]>}
 */
const LANE_CUES = {
  camera: ["shot", "camera"],
  lines: ["say", "line", "choice"],
  holds: ["wait", "pause", "await", "staging", "call"],
  cast: ["walk", "face", "play", "gesture", "animate", "actor"],
  screen: ["fade", "bars", "shake", "vfx", "particle"],
  sound: ["sound", "music"],
  flags: ["flag", "add", "set"],
  game: [],
};

/** @param {Cue} cue */
function toneOf(cue) {
  return Object.entries(LANE_CUES).find(([, names]) => names.includes(cue.name))?.[0] ?? "game";
}

/** @param {FiredCue} cue */
function cueLabel({ name, fields }) {
  if (name === "key") return "";
  if (name === "say" || name === "line") return String(fields.text);
  if (name === "choice") return String(fields.prompt ?? name);
  if (name === "command") return `<<${isolated(String(fields.text))}>>`;
  if (name === "shot") return String(fields.name || name);
  if (name === "camera") return [fields.op, fields.vcam ?? fields.shot].filter(Boolean).join(" ");
  if (name === "flag" || name === "set") return `${isolated(String(fields.key))} = ${isolated(String(fields.value))}`;
  if (name === "add") return `${fields.key} ${Number(fields.by) < 0 ? "" : "+"}${fields.by}`;
  if (name === "wait") return `wait for ${fields.who ?? fields.on}`;
  if (name === "bars") return fields.on ? "bars on" : "bars off";
  if (name === "actor") return String(fields.action ?? fields.pose ?? fields.item_usage ?? name);
  const telling = ["clip", "asset", "to", "cue", "name", "effect", "type", "fn_name", "go"];
  const value = telling.map((key) => fields[key]).find((each) => each !== undefined && each !== null);
  return value === undefined ? name : `${name} ${isolated(formatValue(value))}`;
}

/** A scene's lanes are its tracks, and a member has a lane of its own. @param {AssetData} asset @param {Cue} cue */
function laneLabel(asset, cue) {
  const tone = toneOf(cue);
  if (asset.kind === "scene") return String(cue.fields.track ?? tone);
  return tone === "cast" ? String(cue.fields.who) : tone;
}

/** @param {Take} take @returns {Lane[]} */
function lanesOf({ asset, cues, length }) {
  /** @type {Lane[]} */
  const channels = (asset.channels ?? []).map(({ name, actor, keys }) => ({
    label: name,
    tone: actor === undefined ? "camera" : "cast",
    items: keys.map((cue, index) => ({ cue, until: keys[index + 1]?.time ?? cue.time, label: "" })),
  }));
  /** @type {Map<string, Lane>} */
  const others = new Map();
  for (const cue of cues) {
    const label = laneLabel(asset, cue);
    const key = asset.kind === "scene" ? label : `${toneOf(cue)} ${label}`;
    const lane = others.get(key) ?? { label, tone: toneOf(cue), items: [] };
    const staysToTheEnd = cue.name === "line" || cue.name === "choice";
    lane.items.push({ cue, until: staysToTheEnd ? length : Math.min(cueEnd(cue), length), label: cueLabel(cue) });
    others.set(key, lane);
  }
  const order = Object.keys(LANE_CUES);
  return [...channels, ...others.values()].sort((a, b) => order.indexOf(a.tone) - order.indexOf(b.tone));
}
