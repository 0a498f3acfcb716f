#include "compiler/base/json_writer.hpp"

#include <fmt/core.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include "compiler/base/log_commands.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/printable.hpp"
#include "compiler/base/unicode.hpp"

namespace cine {
namespace {

/// Escapes the control characters that JSON allows in strings, since terminals obey them and some
/// readers split lines at them.
std::string escape_unprintable(std::string_view json) {
  std::string safe;
  safe.reserve(json.size() + 1);
  for (std::size_t at = 0; at < json.size();) {
    const CodePoint point = code_point_at(json, at);
    if (point.value >= 0x7F && is_unprintable(point.value)) {
      safe += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(point.value));
    } else {
      safe += json.substr(at, point.bytes);
    }
    at += point.bytes;
  }
  return safe;
}

}  // namespace

struct JsonWriter::Writers {
  explicit Writers(Layout chosen) : layout(chosen) { indented.SetIndent(' ', 2); }

  Layout layout;
  rapidjson::StringBuffer buffer;
  rapidjson::Writer<rapidjson::StringBuffer> one_line{buffer};
  rapidjson::PrettyWriter<rapidjson::StringBuffer> indented{buffer};
};

JsonWriter::JsonWriter(Layout layout) : writers_(std::make_unique<Writers>(layout)) {}
JsonWriter::~JsonWriter() = default;

template <class Write>
JsonWriter& JsonWriter::with_writer(const Write& write) {
  if (writers_->layout == Layout::OneLine) {
    write(writers_->one_line);
  } else {
    write(writers_->indented);
  }
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  return text(name);
}

JsonWriter& JsonWriter::begin_object() {
  return with_writer([](auto& writer) { writer.StartObject(); });
}

JsonWriter& JsonWriter::end_object() {
  return with_writer([](auto& writer) { writer.EndObject(); });
}

JsonWriter& JsonWriter::begin_list() {
  return with_writer([](auto& writer) { writer.StartArray(); });
}

JsonWriter& JsonWriter::end_list() {
  return with_writer([](auto& writer) { writer.EndArray(); });
}

JsonWriter& JsonWriter::null() {
  return with_writer([](auto& writer) { writer.Null(); });
}

JsonWriter& JsonWriter::flag(bool value) {
  return with_writer([&](auto& writer) { writer.Bool(value); });
}

JsonWriter& JsonWriter::text(std::string_view value) {
  const std::string whole = repair_utf8(value);
  return with_writer([&](auto& writer) {
    writer.String(whole.c_str(), static_cast<rapidjson::SizeType>(whole.size()));
  });
}

JsonWriter& JsonWriter::number(double value) {
  const std::string shortest = fmt::format("{}", value + 0.0);  // The sum turns -0 into 0.
  return with_writer([&](auto& writer) {
    writer.RawValue(shortest.data(), shortest.size(), rapidjson::kNumberType);
  });
}

JsonWriter& JsonWriter::text_or_null(const char* value) {
  return value != nullptr ? text(value) : null();
}

JsonWriter& JsonWriter::text_or_null(std::string_view value) {
  return !value.empty() ? text(value) : null();
}

JsonWriter& JsonWriter::seconds(cine_time time) {
  return time == CINE_NO_TIME || time == CINE_NEVER ? null() : number(cine_to_seconds(time));
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  if (json.ends_with('\n')) json.remove_suffix(1);
  return with_writer(
      [&](auto& writer) { writer.RawValue(json.data(), json.size(), rapidjson::kObjectType); });
}

JsonWriter& JsonWriter::node_id(std::string_view id) {
  if (!is_numbered(id)) return text(id);
  return with_writer(
      [&](auto& writer) { writer.RawValue(id.data(), id.size(), rapidjson::kNumberType); });
}

JsonWriter& JsonWriter::numbers(std::initializer_list<double> values) {
  begin_list();
  writers_->indented.SetFormatOptions(rapidjson::kFormatSingleLineArray);
  for (const double value : values) number(value);
  end_list();
  writers_->indented.SetFormatOptions(rapidjson::kFormatDefault);
  return *this;
}

std::string JsonWriter::take() {
  std::string json =
      escape_unprintable({writers_->buffer.GetString(), writers_->buffer.GetSize()}) + '\n';
  if (json.find("##") != std::string::npos) json = escape_log_commands(json, "\\u{:04x}");
  writers_->buffer.Clear();
  writers_->one_line.Reset(writers_->buffer);
  writers_->indented.Reset(writers_->buffer);
  return json;
}

}  // namespace cine
