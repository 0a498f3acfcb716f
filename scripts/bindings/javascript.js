"use strict";

// Writes api.js of runtime/web: the C API's types, and its calls on WebAssembly's memory.

const { layoutOf } = require("./layout");
const {
  camelCase,
  constantName,
  detailsOf,
  isHidden,
  isOptional,
  isSized,
  methodsByOwner,
  typeName,
} = require("./methods");

/**
 * @import {Api, Constant, Field, Struct, Type} from "./header"
 * @import {Method} from "./methods"
 */

const POINTER_SIZE = 4;

/** @type {Record<string, string>} */
const VIEW_TYPES = { int32_t: "Int32", uint32_t: "Uint32", uint64_t: "BigUint64", float: "Float32", double: "Float64" };

/**
 * A parameter must not hide a function that the module imports.
 * @param {string} name
 */
const parameterName = (name) => (name === "view" ? "camera" : camelCase(name));

/** @param {string} text */
const comment = (text) => text.replaceAll("NULL", "null");

/** @type {(type: Type, mayBeNull?: boolean) => string} */
function typeOf(type, mayBeNull = false) {
  const orNull = mayBeNull ? " | null" : "";
  if (type.kind === "pointer") return (type.to.name === "cine_value" ? "StoryValue" : typeOf(type.to)) + orNull;
  if (type.kind === "number") return type.name === "uint64_t" ? "bigint" : "number";
  if (type.kind === "text") return "string" + orNull;
  if (type.name === "cine_pack") return "PackCalls";
  if (type.name) return typeName(type.name) + (type.kind === "handle" ? orNull : "");
  return type.kind === "bool" ? "boolean" : "number";
}

class Writer {
  /** @param {Api} api */
  constructor(api) {
    this.api = api;
  }

  /** @param {Type} type */
  layout(type) {
    return layoutOf(type, this.api, POINTER_SIZE);
  }

  /** @type {(type: Type, raw: string) => string} */
  fromRaw(type, raw) {
    if (type.kind === "bool") return `${raw} !== 0`;
    if (type.kind === "time") return `toSeconds(${raw})`;
    if (type.kind === "text") return `readText(${raw})`;
    if (type.kind === "handle") return `Asset.at(${raw})`;
    if (type.kind === "enum") return `${typeName(type.name)}Names[${raw}]`;
    return raw;
  }

  /** @type {(type: Type, value: string) => string} */
  toRaw(type, value) {
    if (type.kind === "bool") return `Number(${value})`;
    if (type.kind === "time") return `toFlicks(${value})`;
    if (type.kind === "text") return `lendText(${value})`;
    if (type.kind === "handle") return `${value}.pointer`;
    if (type.kind === "enum") return `numberOf(${value}, ${typeName(type.name)}Names)`;
    if (type.name === "double" || type.name === "float") return `anyNumber(${value})`;
    return type.kind === "number" && type.name.includes("32") ? `wholeNumber(${value})` : value;
  }

  /** @param {Type} type */
  viewType(type) {
    /** @type {Record<string, string | undefined>} */
    const byKind = { bool: "Uint8", time: "BigInt64", enum: "Int32", number: VIEW_TYPES[type.name ?? ""] };
    return byKind[type.kind] ?? "Uint32";
  }

  /** @type {(type: Type, at: string) => string} */
  read(type, at) {
    if (type.kind === "struct") return `read${typeName(type.name)}(${at})`;
    return this.fromRaw(type, `view().get${this.viewType(type)}(${at}${type.kind === "bool" ? "" : ", true"})`);
  }

  /** @type {(type: Type, at: string, value: string) => string} */
  write(type, at, value) {
    if (type.kind === "struct") return `write${typeName(type.name)}(${at}, ${value});`;
    // Lending a text may grow the memory, so the view is taken afterwards.
    const rest = `${at}, raw${type.kind === "bool" ? "" : ", true"}`;
    return `{ const raw = ${this.toRaw(type, value)}; view().set${this.viewType(type)}(${rest}); }`;
  }

  /** @type {(name: string, constants: Constant[]) => string} */
  enumeration(name, constants) {
    const words = constants.map((each) => JSON.stringify(constantName(each, constants).toLowerCase()));
    return `/** @typedef {${words.join(" | ")}} ${typeName(name)} */
/** @type {Record<number, ${typeName(name)}>} */
export const ${typeName(name)}Names = {${constants.map((each, index) => `${each.value}: ${words[index]}`).join(", ")}};`;
  }

  /** @type {(name: string, about: string, fields: Field[]) => string} */
  typedef(name, about, fields) {
    const properties = fields.map(
      (field) =>
        ` * @property {${typeOf(field.type, field.about.includes("NULL"))}} ${camelCase(field.name)} ${comment(field.about)}`,
    );
    return `/**\n * @typedef {object} ${name} ${comment(about)}\n${properties.join("\n")}\n */`;
  }

  /** @param {Struct} struct */
  struct(struct) {
    const name = typeName(struct.name);
    const { size, offsets } = this.layout({ kind: "struct", name: struct.name });
    const placed = struct.fields.map((field, index) => ({ ...field, at: `at + ${offsets[index]}` }));
    const fields = placed.filter((field) => !isHidden(field) && field.name !== "as");
    const reads = fields.map((field) => `${camelCase(field.name)}: ${this.read(field.type, field.at)}`);
    const writes = fields.map((field) => this.write(field.type, field.at, `value.${camelCase(field.name)}`));
    if (isSized(struct.name, this.api)) writes.push(`view().setUint32(at, ${size}, true);`);
    const union = placed.find((field) => field.name === "as");
    const own = union ? "EventHead" : name;
    return `${this.typedef(own, struct.about, fields)}
/** @type {(at: number) => ${own}} */
export const read${own} = (at) => /** @type {${own}} */ ({${reads.join(", ")}});
/** @type {(at: number, value: ${own}) => void} */
export function write${own}(at, value) {\n  ${writes.join("\n  ")}\n}
${union ? this.event(union.at) : ""}`;
  }

  /**
   * An event has the details of its kind, and no others.
   * @param {string} at
   */
  event(at) {
    const kinds = this.api.enums.get("cine_event_kind") ?? [];
    const variants = kinds.map((kind) => ({
      word: JSON.stringify(constantName(kind, kinds).toLowerCase()),
      details: detailsOf(kind, this.api),
    }));
    const types = variants.map(
      ({ word, details }) => `{kind: ${word}${details ? `, ${camelCase(details.name)}: ${typeOf(details.type)}` : ""}}`,
    );
    /** @type {(code: (type: Type, member: string) => string) => string} */
    const cases = (code) =>
      variants
        .map(
          ({ word, details }) =>
            details && `    case ${word}: ${code(details.type, `event.${camelCase(details.name)}`)} break;\n`,
        )
        .join("");
    return `/** @typedef {Omit<EventHead, "kind"> & (${types.join(" | ")})} PlayEvent */
/** @param {number} at */
export function readPlayEvent(at) {
  const event = /** @type {PlayEvent} */ (readEventHead(at));
  switch (event.kind) {\n${cases((type, member) => `${member} = ${this.read(type, at)};`)}  }
  return event;
}
/** @type {(at: number, event: PlayEvent) => void} */
export function writePlayEvent(at, event) {
  writeEventHead(at, event);
  switch (event.kind) {\n${cases((type, member) => this.write(type, at, member))}  }
}`;
  }

  /**
   * WebAssembly passes every struct by its address.
   * @param {Field} input
   */
  argument({ name, type }) {
    const passed = type.kind === "pointer" ? type.to : type;
    if (passed.kind !== "struct") return this.toRaw(type, parameterName(name));
    const value = passed.name === "cine_value" ? `valueOf(${camelCase(name)})` : camelCase(name);
    return `lendStruct(${this.layout(passed).size}, write${typeName(passed.name)}, ${value})`;
  }

  /** @type {(method: Method) => {type: string, body: string}} */
  plainBody({ call, inputs, outputs, mayMiss }) {
    const givesStruct = call.result.kind === "struct";
    const filled = givesStruct ? [{ name: "result", type: call.result }] : outputs;
    const room = filled.map(
      ({ name, type }) =>
        `const ${name}At = ${isSized(type.name, this.api) ? "lendSized" : "lend"}(${this.layout(type).size}); `,
    );
    const passed = [
      "this.pointer",
      ...inputs.map((input) => this.argument(input)),
      ...outputs.map(({ name }) => `${name}At`),
    ];
    const raw = `library().${call.name}(${(givesStruct ? ["resultAt", ...passed] : passed).join(", ")})`;
    const givesStatus = call.result.name === "cine_status";
    const done = givesStatus ? `${mayMiss ? "found" : "check"}(${raw})` : raw;
    if (filled.length === 0 && givesStatus) return { type: mayMiss ? "boolean" : "void", body: `return ${done};` };
    if (filled.length === 0) {
      const type = typeOf(call.result, mayMiss);
      const value = this.fromRaw(call.result, call.result.name === "uint32_t" ? `${raw} >>> 0` : raw);
      const unsigned = call.result.name === "uint64_t" ? `BigInt.asUintN(64, ${value})` : value;
      return { type, body: `return /** @type {${type}} */ (${unsigned});` };
    }
    /** @type {(part: (output: {name: string, type: Type}) => string) => string} */
    const joined = (part) =>
      filled.length === 1 ? part(filled[0]) : `{${filled.map((each) => `${each.name}: ${part(each)}`)}}`;
    const value = joined(({ name, type }) => this.read(type, `${name}At`));
    return {
      type: joined(({ type }) => typeOf(type)) + (mayMiss ? " | null" : ""),
      body: room.join("") + (mayMiss ? `return ${done} ? ${value} : null;` : `${done}; return ${value};`),
    };
  }

  /** @type {(method: Method) => {type: string, body: string}} */
  body(method) {
    const [output] = method.outputs;
    const filler = `library().${method.call.name}, this.pointer`;
    if (method.form === "bytes") return { type: "Uint8Array", body: `return takeBytes(${filler});` };
    if (method.form === "plain") return this.plainBody(method);
    const name = typeOf(output.type);
    return { type: `${name}[]`, body: `return takeList(${filler}, ${this.layout(output.type).size}, read${name});` };
  }

  /** @param {Method} method */
  method(method) {
    const { type, body } = this.body(method);
    const parameters = method.inputs.map((input) => {
      const optional = isOptional(method.call, input);
      const name = parameterName(input.name);
      return { tag: `@param {${typeOf(input.type, optional)}} ${name}`, written: optional ? `${name} = null` : name };
    });
    const tags = [comment(method.call.about), ...parameters.map(({ tag }) => tag), `@returns {${type}}`];
    return `  /**\n${tags.map((tag) => `   * ${tag}\n`).join("")}   */
  ${method.isProperty ? "get " : ""}${camelCase(method.name)}(${parameters.map(({ written }) => written).join(", ")}) {
    return withLoans(() => { ${body} });
  }`;
  }

  /** @type {(owner: string, methods: Method[]) => string} */
  handle(owner, methods) {
    const body = methods.map((method) => this.method(method)).join("\n");
    if (owner !== "cine_asset") return `export class ${typeName(owner)}Calls extends Handle {\n${body}\n}`;
    return `export class Asset extends Part {
  /** @param {number} pointer */
  static at(pointer) { return pointer === 0 ? null : new Asset(pointer); }\n${body}\n}`;
  }
}

/** @param {Api} api */
function writeJavaScript(api) {
  const writer = new Writer(api);
  const structs = [...api.structs.values()];
  const isPlain = (/** @type {Struct} */ struct) =>
    !struct.isUnion && struct.fields.every(({ type }) => type.kind !== "pointer");
  const sizes = structs.map(({ name }) => `${typeName(name)}: ${writer.layout({ kind: "struct", name }).size}`);
  const offsetsOf = (/** @type {string} */ name) => {
    const { offsets } = writer.layout({ kind: "struct", name });
    return `{${api.structs.get(name)?.fields.map((field, index) => `${field.name}: ${offsets[index]}`)}}`;
  };
  return [
    "// Generated from the C headers by scripts/bindings.",
    'import { Handle, Part } from "./handles.js";',
    'import { check, found, lend, lendSized, lendStruct, lendText, library, readText, takeBytes, takeList, view, withLoans } from "./memory.js";',
    'import { anyNumber, numberOf, toFlicks, toSeconds, valueOf, wholeNumber } from "./values.js";',
    '/** @import {StoryValue} from "./values.js" */',
    `export const sizes = {${sizes.join(", ")}};`,
    `export const offsets = {Cast: ${offsetsOf("cine_cast")}, Presence: ${offsetsOf("cine_presence")}};`,
    ...[...api.enums].map(([name, constants]) => writer.enumeration(name, constants)),
    ...structs.filter(isPlain).map((struct) => writer.struct(struct)),
    ...[...methodsByOwner(api)].map(([owner, methods]) => writer.handle(owner, methods)),
  ].join("\n");
}

module.exports = { writeJavaScript };
