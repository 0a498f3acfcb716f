#pragma once

#include <new>
#include <string_view>
#include <yaml.h>

namespace cine::syntax {

/// Owns libyaml's parser and its current event or token. The text must outlive it.
class LibyamlParser {
 public:
  explicit LibyamlParser(std::string_view text) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
  }
  LibyamlParser(const LibyamlParser&) = delete;
  LibyamlParser& operator=(const LibyamlParser&) = delete;
  ~LibyamlParser() {
    yaml_event_delete(&event_);
    yaml_token_delete(&token_);
    yaml_parser_delete(&parser_);
  }

  /// Returns null on an error. One parser gives either events or tokens, not both.
  const yaml_event_t* next_event() {
    yaml_event_delete(&event_);
    return yaml_parser_parse(&parser_, &event_) != 0 ? &event_ : nullptr;
  }

  /// Returns null on an error.
  const yaml_token_t* next_token() {
    yaml_token_delete(&token_);
    return yaml_parser_scan(&parser_, &token_) != 0 ? &token_ : nullptr;
  }

  const yaml_parser_t& state() const { return parser_; }

 private:
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  yaml_token_t token_{};
};

}  // namespace cine::syntax
