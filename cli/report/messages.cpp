#include "cli/report/messages.hpp"

#include <fmt/core.h>

namespace cine::cli {

void write_error(Console& console, std::string_view message) {
  console.err.write(
      fmt::format("{}: {}\n", console.err.paint(Style::Error, "error"), printable(message)));
}

void write_warning(Console& console, std::string_view message) {
  console.err.write(
      fmt::format("{}: {}\n", console.err.paint(Style::Warning, "warning"), printable(message)));
}

}  // namespace cine::cli
