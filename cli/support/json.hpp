#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "cine/cine.h"

namespace cine::cli {

/// Writes one JSON value. Whatever bytes a text holds, the result is valid and safe to print.
class Json {
 public:
  enum class Layout : std::uint8_t { OneLine, Indented };

  explicit Json(Layout layout);
  Json(const Json&) = delete;
  Json& operator=(const Json&) = delete;
  ~Json();

  Json& key(std::string_view name);
  Json& begin_object();
  Json& end_object();
  Json& begin_list();
  Json& end_list();

  Json& null();
  Json& flag(bool value);
  Json& text(std::string_view value);

  /// A whole number is written without a point.
  Json& number(double value);

  /// Null for a null pointer, or for an empty view.
  Json& text_or_null(const char* value);
  Json& text_or_null(std::string_view value);

  /// Null for `CINE_NO_TIME` and `CINE_NEVER`.
  Json& seconds(cine_time time);

  /// A value that another writer has finished.
  Json& raw(std::string_view json);

  /// A node's id: a number if it is one, as it was written.
  Json& node_id(std::string_view id);

  Json& numbers(std::initializer_list<double> values);
  Json& point(const cine_vec3& value) { return numbers({value.x, value.y, value.z}); }

  /// The finished value with a newline; the writer may then be used again.
  std::string take();

 private:
  struct Writers;

  template <class Write>
  Json& with_writer(const Write& write);

  std::unique_ptr<Writers> writers_;
};

}  // namespace cine::cli
