// What the page asks cli/preview/engine, and what that answers. Times are seconds.

/** As `Choice` of engine/route.hpp. */
interface Choice {
  option: number;
  text: string;
  options: number;
}

/** As `Edit` of engine/route.hpp. */
interface Edit {
  choices: number;
  nodes: number;
  setting: string;
}

/** What `cine play` would be told. Flags, answers and functions are written `NAME=VALUE`. */
interface PlayInputs {
  entry: string;
  /** Digits, or empty for none. */
  seed: string;
  flags: string[];
  answers: string[];
  functions: string[];
  instant: boolean;
  choices: Choice[];
  edits: Edit[];
}

interface PlayRequest extends PlayInputs {
  asset: AssetName;
  rig: AssetName | null;
  /** The key of a set's triangles. */
  set: string | null;
  /** The node to begin at, in place of the entry. */
  node: number | null;
}

interface RouteRequest {
  plays: PlayRequest[];
  language: string;
}

interface Trail {
  steps: Step[];
  ending: "end" | "stuck" | "choice" | "endless" | "long";
}

interface Step {
  play: number;
  /** How many choices its play has made before it. */
  choices: number;
  asset: string;
  node: number;
  /** How many assets are waiting for this one. */
  depth: number;
  /** It is the rest of a node, after another asset has played in that. */
  resumes?: boolean;
  begins: number;
  length: number;
  cues: FiredCue[];
}

interface FiredCue {
  time: number;
  name: string;
  /** When its task, its hold or its line ends. */
  until?: number;
  holds?: boolean;
  /** As `cine play --format jsonl` gives them. */
  fields: Record<string, unknown>;
  candidates?: Candidate[];
  timelineRow?: number;
  eventIndex?: number;
}

interface Camera extends Pose {
  fov: number;
  /** Half the height of an orthographic picture; 0 for perspective. */
  ortho: number;
}

interface Candidate {
  shot: string;
  valid: boolean;
  score: number;
  camera: Camera;
}

interface Figure extends Pose {
  member: number;
}

/** Starts and sizes count bytes of UTF-8. */
interface MarkedText {
  text: string;
  spans: { name: string; start: number; size: number; properties: Record<string, string | number> }[];
  /** The game engine's own tags. */
  tags: { start: number; size: number }[];
}

interface ShownLine extends MarkedText {
  /** A member's id. */
  speaker: string | null;
  name: string | null;
  /** How many bytes have been typed out. */
  shown: number;
  audio: string | null;
  /** How long ago it began. */
  age: number;
}

interface Frame {
  camera?: Camera;
  /** The name of the rig's camera that is showing. */
  view: string | null;
  lastCut: number | null;
  fade: number;
  bars: number;
  cueTime: number | null;
  figures: Figure[];
  line?: ShownLine;
  prompt?: MarkedText;
  options?: (MarkedText & { offered: boolean })[];
  /** How many events there have been. */
  events: number;
}

interface Variable {
  name: string;
  type: "bool" | "int" | "number" | "text" | "flag";
  /** As `--flag` would take it. */
  value: string;
  owner?: "story" | "game";
  /** An enumeration's, each ended by a line feed. */
  members?: string | null;
}

interface StoryValues {
  variables: Variable[];
  functions: string[];
  /** The names that an await may set. */
  awaited: string[];
}

interface ViewRequest {
  rig: AssetName;
  camera: string;
  /** A track for the camera to ride. */
  track: AssetName | null;
  set: string | null;
  /** In rising order. */
  times: number[];
}

interface View {
  /** The camera is what shows while nothing asks for another. */
  live: boolean;
  length: number;
  cameras: (Camera | null)[];
  candidates?: Candidate[];
}
