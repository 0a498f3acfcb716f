#include "cli/export/id_header.hpp"

#include "compiler/base/ascii.hpp"
#include "compiler/base/log_commands.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/unicode.hpp"
#include "runtime/format/checksum.hpp"

namespace cine::cli {
namespace {

/// The text of each macro, by what its name is made from.
using Macros = std::map<std::string, std::string_view>;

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
std::string macros_for(std::string_view category, const Macros& macros) {
  std::map<std::string, int> uses;
  for (const auto& [name, value] : macros) ++uses[macro_part(name)];
  std::string lines = macros.empty() ? "" : "\n";
  for (const auto& [name, value] : macros) {
    std::string part = macro_part(name);
    if (uses[part] > 1) {
      wire::Fingerprint fingerprint;
      fingerprint.add_text(name);
      part += fmt::format("_{:08X}", static_cast<std::uint32_t>(fingerprint.value()));
    }
    lines += fmt::format("#define CINE_ID_{}_{} {}\n", category, part, c_string(value));
  }
  return lines;
}

class IdCollector {
 public:
  /// An asset lists the flags of those that it plays among its own.
  void add_asset(const ir::Asset& asset) {
    add(assets_, asset.id);
    for (const ir::Asset* callee : asset.callee_assets) add(assets_, callee->id);
    for (const ir::Flag& flag : asset.flags.rows()) add(flags_, asset[flag.name]);
  }

  void add_project(const driver::ProjectState& project) {
    if (!projects_.insert(&project).second) return;
    add_all(flags_, project.index->names(ir::Vocabulary::Flags));
    add_all(cameras_, project.index->names(ir::Vocabulary::Cameras));
    if (!project.config) return;
    const ir::Declarations& declarations = project.config->declarations;
    for (const auto& [name, function] : declarations.functions) add(functions_, name);
    for (const auto& [name, variable] : declarations.variables) {
      add(variables_, name);
      for (const std::string_view member : variable.members)
        members_.emplace(fmt::format("{}={}", name, member), member);
    }
  }

  std::string macros() const {
    return macros_for("ASSET", assets_) + macros_for("FLAG", flags_) +
           macros_for("CAMERA", cameras_) + macros_for("VARIABLE", variables_) +
           macros_for("MEMBER", members_) + macros_for("FUNCTION", functions_);
  }

 private:
  static void add(Macros& macros, std::string_view name) { macros.emplace(name, name); }

  static void add_all(Macros& macros, const validate::DeclaredNames* declared) {
    if (declared == nullptr) return;
    for (const std::string_view name : declared->all()) add(macros, name);
  }

  std::set<const driver::ProjectState*> projects_;
  Macros assets_;
  Macros flags_;
  Macros cameras_;
  Macros variables_;
  Macros members_;
  Macros functions_;
};

}  // namespace

std::string id_header(const driver::Compilation& compilation, std::string_view path) {
  IdCollector ids;
  for (const driver::Unit& unit : compilation.units()) {
    if (!unit.asset) continue;
    ids.add_asset(*unit.asset);
    ids.add_project(*unit.input.project);
  }
  return fmt::format(
      "/* Written by `cine build --header`. */\n#ifndef CINE_IDS_{0}\n#define "
      "CINE_IDS_{0}\n{1}\n#endif\n",
      macro_part(paths::file_name(path)), ids.macros());
}

}  // namespace cine::cli
