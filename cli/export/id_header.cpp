#include "cli/export/id_header.hpp"

#include "compiler/base/ascii.hpp"
#include "compiler/base/log_commands.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/unicode.hpp"
#include "runtime/format/checksum.hpp"

namespace cine::cli {
namespace {

using NameSet = std::set<std::string_view>;

std::string macro_part(std::string_view name) {
  const std::string whole = repair_utf8(name);
  std::string part;
  for (std::size_t at = 0; at < whole.size(); at += code_point_at(whole, at).bytes) {
    const char letter = whole[at];
    if (const char32_t point = code_point_at(whole, at).value; point > 0x7F) {
      part += fmt::format("U{:04X}", static_cast<std::uint32_t>(point));
    } else if (is_ascii_letter(letter) || is_digit(letter)) {
      part += letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    } else if (!part.empty() && part.back() != '_') {
      part += '_';
    }
  }
  return part;
}

/// A C string literal. Its escapes are octal, which unlike hexadecimal end after three digits. `?`
/// could begin a trigraph.
std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        byte >= ' ' && byte < 0x7F && letter != '"' && letter != '\\' && letter != '?';
    literal += is_plain ? std::string(1, letter) : fmt::format("\\{:03o}", byte);
  }
  return escape_log_commands(literal, "\\{:03o}") + '"';
}

/// Names that would share a macro each get a suffix, which depends on the name alone.
std::string macros_for(std::string_view category, const NameSet& names) {
  std::map<std::string, int> uses;
  for (const std::string_view name : names) ++uses[macro_part(name)];
  std::string lines = names.empty() ? "" : "\n";
  for (const std::string_view name : names) {
    std::string part = macro_part(name);
    if (uses[part] > 1) {
      wire::Fingerprint fingerprint;
      fingerprint.add_text(name);
      part += fmt::format("_{:08X}", static_cast<std::uint32_t>(fingerprint.value()));
    }
    lines += fmt::format("#define CINE_ID_{}_{} {}\n", category, part, c_string(name));
  }
  return lines;
}

void add_declared(const validate::ProjectIndex& project, ir::Vocabulary vocabulary,
                  NameSet& names) {
  if (const validate::DeclaredNames* declared = project.names(vocabulary))
    names.insert(declared->all().begin(), declared->all().end());
}

}  // namespace

std::string id_header(const driver::Compilation& compilation, std::string_view path) {
  NameSet assets;
  NameSet flags;
  NameSet cameras;
  std::set<const driver::ProjectState*> projects;
  for (const driver::Unit& unit : compilation.units()) {
    if (!unit.asset) continue;
    assets.insert(unit.asset->id);
    for (const ir::Flag& flag : unit.asset->flags.rows()) flags.insert((*unit.asset)[flag.name]);
    if (!projects.insert(unit.input.project).second) continue;
    add_declared(*unit.input.project->index, ir::Vocabulary::Flags, flags);
    add_declared(*unit.input.project->index, ir::Vocabulary::Cameras, cameras);
  }
  return fmt::format(
      "/* Written by `cine build --header`. */\n#ifndef CINE_IDS_{0}\n#define "
      "CINE_IDS_{0}\n{1}{2}{3}\n#endif\n",
      macro_part(paths::file_name(path)), macros_for("ASSET", assets), macros_for("FLAG", flags),
      macros_for("CAMERA", cameras));
}

}  // namespace cine::cli
