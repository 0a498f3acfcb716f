// What cli/preview writes into the page. Times are seconds, and lengths metres.

/** x, y, z */
type Vec = number[];

/** The first line and column, and those just past the end. Columns count code points from 1. */
type Span = number[];

/** Where something is written. `source` is an index into its asset's `sources`, and 0 if it is left out. */
interface Place {
  span: Span;
  source?: number;
  subject?: string;
}

interface Pose {
  position: Vec;
  rotation: number[];
}

interface Index {
  assets: Listing[];
  faults: Fault[];
  failures: string[];
}

/** The key of a pack's piece, and the id of one of its assets. */
interface AssetName {
  pack: string;
  id: string;
}

type AssetKind = "scene" | "cues" | "dialogue" | "rig" | "track";

interface Listing {
  file: string;
  /** The files of a Yarn asset. */
  scripts: string[];
  /** The file no longer plays, and its data is of the last version that did. */
  stale: boolean;
  /** The keys of its `AssetData`, and if it can play of its `PackData`. */
  piece?: string;
  pack?: string;
  rigFile?: string;
  /** `cine play` would not find that rig by itself. */
  needsRigOption?: boolean;
  rig?: AssetName;
  id?: string;
  kind?: AssetKind;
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
  notes: { file: string; span: Span; text: string }[];
  /** The arguments of each `cine play` that leads to it. */
  witness: string[][];
  sighting?: Sighting;
  /** The code of the language that it is in, if its file is a translation. */
  language?: string;
}

/** As `Sighting` of compiler/diagnostics/diagnostic.hpp. */
interface Sighting {
  seconds: number;
  members: string[];
  scenery?: string;
  entry: string;
  choices: number[];
  node?: number;
}

interface PackData {
  /** The key of the baked bytes. */
  bytes: string;
  /** The id of each asset, and the key of its `AssetData`. */
  assets: [string, string][];
}

interface SetData {
  /** The key of the triangles' bytes. */
  triangles: string;
  parts: string[];
}

interface Member {
  id: string;
  name: string;
  color?: number[];
  height: number;
  radius: number;
}

interface ScreenShapes {
  aspects: { name: string; ratio: number }[];
  /** The ratio of the picture between the bars. */
  bars: number;
}

interface TextBox {
  ems: number;
  lines: number;
  /** The keys of their bytes. */
  fonts: string[];
}

interface Language {
  code: string;
  box?: TextBox;
  /** The keys of their bytes, by the names that the runtime gives. */
  recordings: Record<string, string>;
}

interface AssetData {
  file: string;
  id: string;
  kind: AssetKind;
  /** A text is empty if its file is too large. */
  sources: { file: string; text: string }[];
  cast: Member[];
  marks: { name: string; placed: boolean; position: Vec }[];
  entries: { name: string; node: number }[];
  nodes: StoryNode[];
  longest: number[];
  loop: number[];
  /** Only a Yarn asset has these. They join titles, and a computed one has no `to`. */
  yarnLinks?: { from: string; to?: string; written: string; isDetour: boolean }[];
  channels?: { name: string; actor?: number; keys: Cue[] }[];
  screen?: ScreenShapes;
  /** The key of its `SetData`. */
  set?: string;
  languages: Language[];

  // A rig or a track has these members.
  cameras?: RigCamera[];
  obstacles?: Shape[];
  volumes?: (Shape & { name: string })[];
  interests?: { name: string; position: Vec }[];
  points?: Vec[];
  standIns?: (Figure & { placed: boolean })[];
}

interface StoryNode extends Place {
  id: string;
  exit: "end" | "next" | "choice" | "branch";
  /** In Yarn, the title of the writer's node that this is a part of. */
  title?: string;
  isGenerated?: boolean;
  text?: string;
  line?: boolean;
  speaker?: number;
  ways: Transition[];
  timeline?: WrittenCue[];
  events?: WrittenCue[];
}

interface WrittenCue extends Place {
  action: string;
  index?: number;
}

interface Transition {
  /** The order of the pick that this is one of the ways of. */
  pick?: string;
  to?: number;
  text?: string;
  once?: boolean;
  condition?: string;
}

/** A cue that has fired, or a key, with its place. */
interface Cue extends FiredCue, Place {
  /** A camera's key that the picture jumps to. */
  isCut?: boolean;
}

interface RigCamera extends Place {
  name: string;
  fields: Record<string, unknown>;
}

interface Shape extends Pose {
  sphere: boolean;
  half: Vec;
}

/**
 * What the sidecar of `--watch` hands over. The index and each piece are JSON, and a piece that was sent before is
 * null.
 */
interface Save {
  revision: string;
  index: string;
  pieces: Record<string, string | null>;
}
