#include "cli/commands/play/state_file.hpp"

#include <charconv>
#include <cmath>
#include <fmt/core.h>

#include "cli/platform/write_file.hpp"
#include "cli/report/trace.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/schema/scalars.hpp"
#include "compiler/source/files.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::cli {
namespace {

constexpr std::size_t kLargestStateFile = std::size_t{64} << 20U;

class StateReader {
 public:
  explicit StateReader(const SourceFile& file) : file_(file) {}

  sim::SavedStory read() const {
    if (file_.fault) refuse(file_.fault->span, file_.fault->message);
    Diagnostics faults;
    Reporter report(file_, faults);
    const std::optional<syntax::Document> document = syntax::parse(syntax::Syntax::Json, report);
    if (document) syntax::report_repeated_keys(document->root, report);
    if (!faults.empty()) refuse(faults.front().span, faults.front().message);
    if (!document) refuse({}, "it is not JSON");
    const syntax::Node& root = document->root;
    if (root.shape != syntax::Shape::Map) refuse(root.span, "it must be an object");
    sim::SavedStory saved;
    for (std::size_t entry = 0; entry < root.entries(); ++entry)
      read_member(root.key(entry), root.value(entry), saved);
    return saved;
  }

 private:
  /// Any other member means that this is some other file, which must not be written over.
  void read_member(const syntax::Node& key, const syntax::Node& value,
                   sim::SavedStory& saved) const {
    if (key.text == "variables") {
      saved.variables = read_values(value);
    } else if (key.text == "marks") {
      saved.marks = read_values(value);
    } else if (key.text == "owners") {
      for (const auto& [name, owner] : read_values(value))
        saved.owners[name] =
            std::holds_alternative<std::string>(owner) ? std::get<std::string>(owner) : "";
    } else if (key.text == "random") {
      saved.random = read_seed(value.text);
      if (!saved.random) refuse(value.span, "`random` must be a whole number of 64 bits");
    } else {
      refuse(key.span,
             fmt::format("it may have `variables`, `owners`, `marks` and `random`, but not {}",
                         quoted(key.text)));
    }
  }

  sim::StoryValues read_values(const syntax::Node& map) const {
    if (map.shape != syntax::Shape::Map)
      refuse(map.span, "this must be an object of names and values");
    sim::StoryValues values;
    for (std::size_t entry = 0; entry < map.entries(); ++entry)
      values[compose(map.key(entry).text)] = read_value(map.value(entry));
    return values;
  }

  sim::StoryValue read_value(const syntax::Node& node) const {
    if (node.shape == syntax::Shape::Text) return std::string(node.text);
    if (node.shape == syntax::Shape::Bool) return node.text == "true";
    const std::optional<double> number = schema::as_number(&node);
    if (!number || !std::isfinite(*number))
      refuse(node.span, "a value must be `true`, `false`, a number or a text");
    return *number;
  }

  [[noreturn]] void refuse(Span span, std::string_view reason) const {
    const Position position = LineIndex(file_.text).position(span.begin);
    throw Failure(Status::FaultyContent,
                  fmt::format("{}:{}:{}: this state file is damaged, and is left as it is: {}",
                              file_.path, position.line, position.column, reason));
  }

  const SourceFile& file_;
};

void write_story_values(const sim::StoryValues& values, JsonWriter& json) {
  json.begin_object();
  for (const auto& [name, value] : values) write_story_value(value, json.key(name));
  json.end_object();
}

}  // namespace

sim::SavedStory read_state_file(const std::string& path) {
  std::error_code error;
  std::string bytes = read_file(path, kLargestStateFile, error);
  if (error == std::errc::no_such_file_or_directory) return {};
  if (error) throw Failure(Status::WrongCall, cannot_read(path, error));
  if (bytes.empty()) return {};
  const SourceFile file = SourceFile::decode(path, std::move(bytes));
  return StateReader(file).read();
}

void write_state_file(const std::string& path, const sim::SavedStory& saved) {
  JsonWriter json(JsonWriter::Layout::Indented);
  write_story_values(saved.variables, json.begin_object().key("variables"));
  if (!saved.owners.empty())
    write_story_values({saved.owners.begin(), saved.owners.end()}, json.key("owners"));
  write_story_values(saved.marks, json.key("marks"));
  // It is text, because many readers of JSON would round a number of 64 bits.
  if (saved.random) json.key("random").text(std::to_string(*saved.random));
  write_file(path, json.end_object().take());
}

std::optional<std::uint64_t> read_seed(std::string_view digits) {
  std::uint64_t seed = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, seed);
  if (result.ec != std::errc{} || result.ptr != end) return {};
  return seed;
}

}  // namespace cine::cli
