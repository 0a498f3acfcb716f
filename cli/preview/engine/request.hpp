#pragma once

#include <rapidjson/document.h>
#include <string>
#include <vector>

// Reading the JSON of a request. Its shapes are in page/requests.d.ts, and only the page writes it.

namespace cine::cli::preview {

using Json = rapidjson::Value;

inline std::string text_of(const Json& value) {
  return {value.GetString(), value.GetStringLength()};
}

/// Converts each item of a list.
template <class Convert>
auto list_of(const Json& list, const Convert& convert) {
  std::vector<decltype(convert(list))> items;
  for (const Json& item : list.GetArray()) items.push_back(convert(item));
  return items;
}

}  // namespace cine::cli::preview
