#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "compiler/base/log_commands.hpp"
#include "compiler/base/printable.hpp"

namespace cine::cli {

enum class ColorMode : std::uint8_t { Auto, Always, Never };

enum class Style : std::uint8_t { Bold, Dim, Error, Warning, Frame, Good };

/// Standard output or error, or a string in their place. It buffers until it is flushed.
class Output {
 public:
  /// Writes to no stream, and collects everything for `text()`.
  Output() = default;
  Output(std::FILE* stream, ColorMode mode);

  /// Escapes what a CI server would take for a command, so that no caller has to. Callers still
  /// pass content's text through `printable`, as only they can tell it from their own line ends.
  void write(std::string_view text);

  /// Writes without escaping, for a protocol or for commands that are meant.
  void write_exact(std::string_view bytes);

  /// Throws a `Failure` if the stream takes no more, as on a full disk.
  void flush();

  bool is_terminal() const { return is_terminal_; }
  /// Whether the stream is redirected to a regular file.
  bool is_file() const { return is_file_; }
  bool has_color() const { return has_color_; }

  /// `text` in a style, if colour is on.
  std::string paint(Style style, std::string_view text) const;

  const std::string& text() const { return buffer_; }

 private:
  std::FILE* stream_ = nullptr;
  std::string buffer_;
  LogCommandFilter filter_;
  bool is_terminal_ = false;
  bool is_file_ = false;
  bool has_color_ = false;
};

struct Console {
  Output out;
  Output err;
};

bool is_terminal(std::FILE* stream);

/// Replaces the current line of standard error, which must be a terminal. Any thread may call it.
void show_status_line(std::string_view text);

}  // namespace cine::cli
