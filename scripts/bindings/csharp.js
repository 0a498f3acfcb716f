"use strict";

// Writes Api.cs of runtime/dotnet. Every struct is blittable and every call takes pointers, so the
// marshaller has nothing to convert, and nothing to get wrong.

const {
  camelCase,
  constantName,
  detailsOf,
  isHidden,
  isOptional,
  isSized,
  methodsByOwner,
  pascalCase,
  typeName,
} = require("./methods");

/**
 * @import {Api, Call, Constant, Field, Struct, Type} from "./header"
 * @import {Method} from "./methods"
 */

/** @type {Record<string, string>} */
const NUMBERS = { int32_t: "int", uint32_t: "uint", uint64_t: "ulong", size_t: "UIntPtr", char: "byte" };

/** Director.cs has the public forms of these. */
const KEEPS_A_PACK = new Set(["cine_director_follow", "cine_director_play_track"]);

/** @param {string} about */
function summary(about) {
  const text = about.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("NULL", "null");
  return text ? `/// <summary>${text}</summary>\n` : "";
}

/**
 * The type that C sees.
 * @type {(type: Type) => string}
 */
function rawType(type) {
  if (type.kind === "pointer") return `${rawType(type.to)}*`;
  if (type.kind === "number") return NUMBERS[type.name] ?? type.name;
  if (type.kind === "enum" || type.kind === "struct") return typeName(type.name);
  /** @type {Record<string, string | undefined>} */
  const byKind = { void: "void", bool: "byte", time: "long", text: "byte*" };
  return byKind[type.kind] ?? "IntPtr";
}

/**
 * The type that a user is given. All but `bool` and `Asset` have the layout of the raw type.
 * @type {(type: Type) => string}
 */
function ownType(type) {
  /** @type {Record<string, string | undefined>} */
  const byKind = { bool: "bool", time: "Flicks", text: "Utf8Text", handle: typeName(type.name ?? "") };
  return byKind[type.kind] ?? rawType(type);
}

/** @type {(name: string, constants: Constant[]) => string} */
function enumeration(name, constants) {
  const lines = constants.map(
    (each) => `${summary(each.about)}${pascalCase(constantName(each, constants))} = ${each.value},`,
  );
  return `public enum ${typeName(name)} {\n${lines.join("\n")}\n}`;
}

/**
 * Each of an event's details is a property that only the right kinds of event have.
 * @type {(union: Struct, api: Api) => string[]}
 */
function eventDetails(union, api) {
  const kinds = api.enums.get("cine_event_kind") ?? [];
  return union.fields.map((field) => {
    const names = kinds
      .filter((kind) => detailsOf(kind, api) === field)
      .map((kind) => pascalCase(constantName(kind, kinds)));
    const name = pascalCase(field.name);
    return `${summary(`For an event of kind ${names.join(", ")}.`)}public readonly ${ownType(field.type)} ${name} =>
${names.map((kind) => `Kind == EventKind.${kind}`).join(" || ")} ? details.${name} : throw Lacks(nameof(${name}));`;
  });
}

/** @type {(field: Field, api: Api) => string} */
function member(field, api) {
  const { name, type, about } = field;
  const union = api.structs.get(type.name ?? "");
  if (union?.isUnion) return [`private ${ownType(type)} details;`, ...eventDetails(union, api)].join("\n");
  if (type.kind === "array") return `private fixed ${rawType(type.of)} ${name}[${type.count}];`;
  if (isHidden(field)) return `internal ${rawType(type)} ${name};`;
  if (type.kind === "handle")
    return `private IntPtr ${name};\n${summary(about)}public readonly Asset ${pascalCase(name)} => new Asset(${name});`;
  if (type.kind !== "bool") return `${summary(about)}public ${ownType(type)} ${pascalCase(name)};`;
  return `private byte ${name};
${summary(about)}public bool ${pascalCase(name)} { readonly get => ${name} != 0; set => ${name} = value ? (byte)1 : (byte)0; }`;
}

/** @type {(struct: Struct, api: Api) => string} */
function structure(struct, api) {
  const isInternal = struct.isUnion || struct.fields.some(({ type }) => type.kind === "pointer");
  const members = struct.fields.map(
    (field) =>
      (struct.isUnion ? "[FieldOffset(0)]\n" : "") +
      member({ ...field, about: struct.isUnion ? "" : field.about }, api),
  );
  return `${summary(struct.about)}[StructLayout(LayoutKind.${struct.isUnion ? "Explicit" : "Sequential"})]
${isInternal ? "internal" : "public"} unsafe partial struct ${typeName(struct.name)} {\n${members.join("\n")}\n}`;
}

/** @param {Call} call */
function declaration({ name, parameters, result }) {
  const written = parameters.map((each) => `${rawType(each.type)} @${each.name}`);
  return `[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
public static extern ${rawType(result)} ${name}(${written.join(", ")});`;
}

/**
 * How one input is declared, made ready, and passed.
 * @type {(input: Field, call: Call, api: Api) => {declared: string, setup?: string, pinned?: string, passed: string}}
 */
function parameter(input, call, api) {
  const { type } = input;
  const name = `@${camelCase(input.name)}`;
  const optional = isOptional(call, input);
  const pin = (/** @type {string} */ text) =>
    `fixed (byte* ${name}Bytes = Utf8Text.Encode(${text}, stackalloc byte[256]))`;
  if (type.kind === "text")
    return {
      declared: optional ? `string? ${name} = null` : `string ${name}`,
      pinned: pin(name),
      passed: `${name}Bytes`,
    };
  if (type.kind !== "pointer") {
    /** @type {Record<string, string | undefined>} */
    const byKind = { bool: `${name} ? (byte)1 : (byte)0`, time: `${name}.Count`, handle: `${name}.Pointer` };
    return { declared: `${ownType(type)} ${name}`, passed: byKind[type.kind] ?? name };
  }
  const struct = ownType(type.to);
  if (struct === "Value")
    return {
      declared: `StoryValue ${name}`,
      pinned: pin(`${name}.Text`),
      setup: `var own = ${name}.ToValue(${name}Bytes);`,
      passed: "&own",
    };
  if (optional)
    return {
      declared: `${struct}? ${name}`,
      setup: `var own = ${name}.GetValueOrDefault();`,
      passed: `${name}.HasValue ? &own : null`,
    };
  const setup = isSized(type.to.name, api) ? `${name}.size = (uint)sizeof(${struct});` : undefined;
  return { declared: `${struct} ${name}`, setup, passed: `&${name}` };
}

/**
 * The type of a method, and the statements that end it, around `raw`, which is the call.
 * @type {(method: Method, raw: string) => {type: string, ending: string}}
 */
function outcome({ call, outputs, mayMiss }, raw) {
  const givesStatus = call.result.name === "cine_status";
  const done = givesStatus ? `CineException.${mayMiss ? "Found" : "Check"}(${raw})` : `CineException.After(${raw})`;
  if (outputs.length > 0) {
    const isTuple = outputs.length > 1;
    const type = isTuple
      ? `(${outputs.map((each) => `${ownType(each.type)} ${pascalCase(each.name)}`)})`
      : ownType(outputs[0].type);
    const value = `(${outputs.map((each) => `${each.name}Out`)})`;
    if (!mayMiss) return { type, ending: `${done}; return ${value};` };
    return { type: `${type}?`, ending: `return ${done}${givesStatus ? "" : " != 0"} ? ${value} : null;` };
  }
  if (givesStatus) return mayMiss ? { type: "bool", ending: `return ${done};` } : { type: "void", ending: `${done};` };
  /** @type {Record<string, string | undefined>} */
  const byKind = {
    bool: `${done} != 0`,
    time: `new Flicks(${done})`,
    text: `new Utf8Text(${raw})`,
    handle: mayMiss ? `Cine.Asset.At(${raw})` : `new Asset(${raw})`,
  };
  const type = ownType(call.result) + (mayMiss && call.result.kind === "handle" ? "?" : "");
  return { type, ending: `return ${byKind[call.result.kind] ?? done};` };
}

/** @type {(method: Method, api: Api) => string} */
function methodText(method, api) {
  const { call, outputs, form } = method;
  const name = pascalCase(method.name);
  const head = (/** @type {string} */ type) =>
    KEEPS_A_PACK.has(call.name) ? `private ${type} ${name}Unkept` : `${summary(call.about)}public ${type} ${name}`;
  if (form === "bytes") return `${head("byte[]")}() => Buffers.TakeBytes(Native.${call.name}, Pointer);`;
  if (form === "list") {
    const item = ownType(outputs[0].type);
    return `${head(`${item}[]`)}() => Buffers.TakeList<${item}>(Native.${call.name}, Pointer);`;
  }
  const inputs = method.inputs.map((input) => parameter(input, call, api));
  const room = outputs.map((output) => {
    const type = ownType(output.type);
    return `var ${output.name}Out = new ${type}${isSized(output.type.name, api) ? `{ size = (uint)sizeof(${type}) }` : "()"};`;
  });
  const passed = ["Pointer", ...inputs.map((input) => input.passed), ...outputs.map((output) => `&${output.name}Out`)];
  const { type, ending } = outcome(method, `Native.${call.name}(${passed.join(", ")})`);
  const statements = [...inputs.map((input) => input.setup ?? ""), ...room, ending].join(" ");
  const body = `{ ${inputs.map((input) => input.pinned ?? "").join(" ")} { ${statements} } }`;
  if (method.isProperty) return `${head(type)} { get ${body} }`;
  return `${head(type)}(${inputs.map((input) => input.declared).join(", ")}) ${body}`;
}

/** @param {Api} api */
function writeCSharp(api) {
  const handles = [...methodsByOwner(api)].map(([owner, methods]) => {
    const sort = owner === "cine_asset" ? "readonly unsafe partial struct" : "sealed unsafe partial class";
    return `public ${sort} ${typeName(owner)} {\n${methods.map((method) => methodText(method, api)).join("\n")}\n}`;
  });
  return [
    "// <auto-generated>From the C headers, by scripts/bindings.</auto-generated>",
    "#nullable enable\nusing System;\nusing System.Runtime.InteropServices;\nnamespace Cine {",
    ...[...api.enums].map(([name, constants]) => enumeration(name, constants)),
    ...[...api.structs.values()].map((struct) => structure(struct, api)),
    'internal static unsafe class Native {\nprivate const string Library = "cine_runtime";',
    ...api.calls.map(declaration),
    "}",
    ...handles,
    "}\n",
  ].join("\n");
}

module.exports = { writeCSharp };
