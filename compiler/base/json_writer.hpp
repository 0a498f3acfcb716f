#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "cine/cine.h"

namespace cine {

/// Writes one JSON value. Whatever bytes a text holds, the result is valid and safe to print.
class JsonWriter {
 public:
  enum class Layout : std::uint8_t { OneLine, Indented };

  explicit JsonWriter(Layout layout);
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter();

  JsonWriter& key(std::string_view name);
  JsonWriter& begin_object();
  JsonWriter& end_object();
  JsonWriter& begin_list();
  JsonWriter& end_list();

  JsonWriter& null();
  JsonWriter& flag(bool value);
  JsonWriter& text(std::string_view value);

  /// A whole number is written without a point.
  JsonWriter& number(double value);

  /// Writes null for a null pointer or an empty view.
  JsonWriter& text_or_null(const char* value);
  JsonWriter& text_or_null(std::string_view value);

  /// Writes null for `CINE_NO_TIME` and `CINE_NEVER`.
  JsonWriter& seconds(cine_time time);

  /// Inserts a value that another writer has finished.
  JsonWriter& raw(std::string_view json);

  /// Writes a node's id as a number if it is one, and otherwise as text.
  JsonWriter& node_id(std::string_view id);

  JsonWriter& numbers(std::initializer_list<double> values);
  JsonWriter& point(const cine_vec3& value) { return numbers({value.x, value.y, value.z}); }

  /// Returns the finished value with a newline; the writer may then be used again.
  std::string take();

 private:
  struct Writers;

  template <class Write>
  JsonWriter& with_writer(const Write& write);

  std::unique_ptr<Writers> writers_;
};

}  // namespace cine
