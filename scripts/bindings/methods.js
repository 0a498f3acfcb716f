"use strict";

// What the bindings share: their names, and how a C function becomes a method.

/**
 * @import {Api, Call, Constant, Field} from "./header"
 * @typedef {object} Method
 * @property {Call} call
 * @property {string} owner The type of its handle, such as `cine_player`.
 * @property {string} name
 * @property {Field[]} inputs
 * @property {Field[]} outputs Each with the type that it points to.
 * @property {"plain" | "bytes" | "list"} form The last two are called twice: for the size, and then to fill it.
 * @property {boolean} isProperty
 * @property {boolean} mayMiss It gives false or null where there is nothing to do or to find.
 */

/**
 * Unity, Godot or the browser have types with the plain names of these.
 * @type {Record<string, string>}
 */
const TYPE_NAMES = {
  cine_camera: "CameraPose",
  cine_color: "Rgba",
  cine_curve: "BlendCurve",
  cine_event: "PlayEvent",
  cine_output: "CameraOutput",
  cine_owner: "VariableOwner",
  cine_request: "CameraRequest",
  cine_source: "RequestSource",
  cine_span: "MarkupSpan",
  cine_state: "PlayerState",
  cine_transform: "Stance",
  cine_type: "VariableType",
  cine_world: "WorldFunctions",
};

/** These own memory or keep another handle, so each binding has them in its own source. */
const WRITTEN_BY_HAND = /_(size|create|store_add|restore|use_store|candidates)$/;

/** For these, CINE_ERROR_NOT_FOUND and CINE_ERROR_STATE are everyday answers. For the rest they are faults. */
const MAY_MISS = new Set(
  Object.entries({
    asset: "member mark value describe_entry",
    director: "follow cover look_at stage",
    player:
      "press choose finish finish_at answer answer_value skip stop_skipping release_camera " +
      "option choice function argument variable text span insert",
    store: "get variable",
  }).flatMap(([owner, names]) => names.split(" ").map((name) => `cine_${owner}_${name}`)),
);

const NEVER_NULL = new Set(["cine_player_asset", "cine_player_current_asset"]);

/** The parameters that may be NULL. Each is the last of its function. */
const OPTIONAL = new Set([
  "cine_director_look_at.point",
  "cine_director_play_track.path",
  "cine_director_sequence.camera",
  "cine_director_set_player_view.view",
  "cine_player_start.entry",
  "cine_player_start_when_ready.entry",
]);

/** @param {string} name */
const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} name */
const pascalCase = (name) => camelCase(`_${name}`);

/** @param {string} name */
const typeName = (name) => TYPE_NAMES[name] ?? pascalCase(name.replace(/^cine_/, ""));

/** @type {(call: Call, parameter: Field) => boolean} */
const isOptional = (call, parameter) => OPTIONAL.has(`${call.name}.${parameter.name}`);

/**
 * A constant's name without the words that all of its enumeration share.
 * @type {(constant: Constant, all: Constant[]) => string}
 */
function constantName(constant, all) {
  const words = constant.name.split("_");
  const isShared = (/** @type {number} */ index) => all.every((other) => other.name.split("_")[index] === words[index]);
  const own = words.slice(words.findIndex((_, index) => !isShared(index)));
  return own.join("_").replace(/^ERROR_/, "");
}

/**
 * The member of `cine_event.as` that a kind of event fills, which its comment begins with.
 * @type {(kind: Constant, api: Api) => Field | undefined}
 */
function detailsOf(kind, api) {
  const word = /^[a-z_]+/.exec(kind.about)?.[0];
  return api.structs.get("cine_as_details")?.fields.find((field) => field.name === word);
}

/** @type {(call: Call) => Method | undefined} */
function methodOf(call) {
  const [handle, ...rest] = call.parameters;
  if (handle?.type.kind !== "handle" || WRITTEN_BY_HAND.test(call.name)) return undefined;
  /** @type {Field[]} */
  const inputs = [];
  /** @type {Field[]} */
  const outputs = [];
  for (const parameter of rest) {
    const { type } = parameter;
    if (type.kind === "pointer" && !type.isConst) outputs.push({ ...parameter, type: type.to });
    else inputs.push(parameter);
  }
  const hasCapacity = inputs.some((input) => input.name === "capacity");
  const listForm = outputs[0]?.type.kind === "void" ? "bytes" : "list";
  const givesStatus = call.result.name === "cine_status";
  const givesPointer = call.result.kind === "handle" || call.result.kind === "text";
  return {
    call,
    owner: handle.type.name,
    name: call.name.slice(handle.type.name.length + 1),
    inputs: hasCapacity ? [] : inputs,
    outputs: hasCapacity ? outputs.slice(0, 1) : outputs,
    form: hasCapacity ? listForm : "plain",
    isProperty: rest.length === 0 && !givesStatus,
    mayMiss:
      MAY_MISS.has(call.name) ||
      (call.result.kind === "bool" && outputs.length > 0) ||
      (givesPointer && !NEVER_NULL.has(call.name)),
  };
}

/**
 * The methods of each kind of handle.
 * @param {Api} api
 */
function methodsByOwner(api) {
  /** @type {Map<string, Method[]>} */
  const owners = new Map();
  for (const method of api.calls.map(methodOf)) {
    if (method) owners.set(method.owner, [...(owners.get(method.owner) ?? []), method]);
  }
  return owners;
}

/**
 * Whether a member is the binding's own business, and not its user's.
 * @param {Field} field
 */
const isHidden = (field) => field.name === "size" || field.name === "reserved";

/** @type {(name: string | undefined, api: Api) => boolean} */
const isSized = (name, api) => api.structs.get(name ?? "")?.fields[0].name === "size";

module.exports = {
  camelCase,
  constantName,
  detailsOf,
  isHidden,
  isOptional,
  isSized,
  methodsByOwner,
  pascalCase,
  typeName,
};
