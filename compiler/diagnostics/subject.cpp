#include "compiler/diagnostics/subject.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"

namespace cine {
namespace {

std::string name_part(std::string_view name) {
  return name.empty() ? "" : fmt::format(" \"{}\"", shortened(name));
}

std::string bracketed(std::string_view detail) {
  return detail.empty() ? "" : fmt::format(" ({})", detail);
}

std::string describe_cue(const Subject& cue) {
  std::string detail = shortened(cue.kind);
  if (cue.at) detail += fmt::format("{}at {}", detail.empty() ? "" : " ", decimal(*cue.at));
  return fmt::format("cue {}{}{}", cue.index, name_part(cue.name), bracketed(detail));
}

std::string describe_node(const Subject& node) {
  // Authors and their `next` fields know a numbered node by its number, not by its index.
  if (is_numbered(node.name)) return fmt::format("node {}{}", node.name, bracketed(node.kind));
  return fmt::format("node {}{}{}", node.index, name_part(node.name), bracketed(node.kind));
}

}  // namespace

std::string describe(const Subject& subject) {
  switch (subject.form) {
    case Subject::Form::None: break;
    case Subject::Form::Cue: return describe_cue(subject);
    case Subject::Form::Node: return describe_node(subject);
    case Subject::Form::Key:
      return fmt::format("track{}, keyframe {}{}", name_part(subject.name), subject.index,
                         bracketed(subject.at ? "tick " + decimal(*subject.at) : ""));
    case Subject::Form::Named:
      if (subject.name.empty()) return fmt::format("{} {}", subject.kind, subject.index);
      return fmt::format("{}{}", subject.kind, name_part(subject.name));
  }
  return {};
}

}  // namespace cine
