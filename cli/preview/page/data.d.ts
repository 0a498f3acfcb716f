// What cli/preview writes into the page. Times are seconds, and lengths metres.

/** x, y, z */
type Vec = number[];

/** Rows of a time and its values, joined by straight lines. A row without values shows nothing. */
type Curve = number[][];

/** The first line and column, and those just past the end. Columns count code points from 1. */
type Span = number[];

interface Index {
  assets: Listing[];
  faults: Fault[];
  failures: string[];
}

interface Listing {
  file: string;
  /** The files of a Yarn asset. */
  scripts: string[];
  /** The file no longer plays, and its data is of the last version that did. */
  stale: boolean;
  /** The keys of the data of the asset and of its rig. */
  piece?: string;
  rig?: string;
  id?: string;
  kind?: "scene" | "cues" | "dialogue" | "rig" | "track";
  budget?: number;
  /** `longest` is null where a loop can be repeated. */
  bounds?: { shortest: number; longest: number | null; once: number; exact: boolean };
}

interface Fault {
  rule: string;
  severity: "error" | "warning";
  file: string;
  span: Span;
  subject: string;
  message: string;
  help: string;
  /** Its line: before the fault, the fault, and after it. */
  excerpt: string[];
}

interface AssetData {
  source: string;
  cast: { id: string; name: string; color?: number[] }[];
  marks: { name: string; placed: boolean; position: Vec }[];
  entries: { name: string; node: number }[];

  // A scene, a cue sheet or a dialogue has these members. One that cannot play has only its nodes.
  nodes?: StoryNode[];
  channels?: { name: string; actor?: number; keys: Cue[] }[];
  /** Each is a node, and then pairs of one of its ways and the state that this leads to. */
  states?: number[][];
  /** The state of each entry. */
  starts?: number[];
  followsFlags?: boolean;
  longest?: number[];
  loop?: number[];
  plays?: string[];

  // A rig or a track has these members.
  cameras?: RigCamera[];
  obstacles?: Shape[];
  volumes?: (Shape & { name: string })[];
  interests?: { name: string; position: Vec }[];
  points?: Vec[];
  standIns?: Curve[];
  candidates?: Candidate[];
}

interface StoryNode {
  id: string;
  exit: "end" | "next" | "choice" | "branch";
  subject: string;
  span: Span;
  text?: string;
  line?: boolean;
  speaker?: number;
  ways: Transition[];
  take?: NodeRecording;
}

interface Transition {
  /** The order of the pick that this is one of the ways of. */
  pick?: string;
  to?: number;
  text?: string;
  once?: boolean;
  condition?: string;
}

/** What the runtime showed during one node. */
interface NodeRecording {
  length: number;
  /** Position, rotation, field of view and orthographic size. */
  camera: Curve;
  /** Fade and letterbox. */
  screen: Curve;
  /** A cue sheet's cue clock. */
  clock: Curve;
  /** How many characters of the line show. */
  typed: Curve;
  /** Position and rotation, for each member. */
  cast: Curve[];
  views: [number, string][];
  lines: Line[];
  cues: Cue[];
  /** Which of the asset's plays it is a part of, if a route reaches it, and from when. */
  play?: number;
  entered?: number;
}

interface Line {
  from: number;
  until: number;
  speaker?: number;
  /** The name to show, if it is not that of `speaker`. */
  name?: string;
  isTyped?: boolean;
  text: string;
  length: number;
}

interface Cue {
  time: number;
  name: string;
  /** When its task or its hold ends. */
  until?: number;
  holds?: boolean;
  fields: Record<string, unknown>;
  subject: string;
  span: Span;
  candidates?: Candidate[];
}

interface Candidate {
  shot: string;
  valid: boolean;
  score: number;
  camera: number[];
}

interface RigCamera {
  name: string;
  span: Span;
  fields: Record<string, unknown>;
  /** It is what shows while nothing asks for another. */
  live: boolean;
  length: number;
  camera: Curve;
}

interface Shape {
  sphere: boolean;
  position: Vec;
  rotation: number[];
  half: Vec;
}

/** What the sidecar of `--watch` hands over. The index and each asset's data are JSON. */
interface Save {
  revision: string;
  index: string;
  pieces: Record<string, string>;
}
