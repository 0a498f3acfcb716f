#pragma once

#include <fmt/core.h>
#include <string_view>

// What `-v` prints. spdlog is slow to compile, so only log.cpp includes it.

namespace cine {

void enable_verbose_log();
bool is_verbose();
void write_log(std::string_view message);

template <class... Args>
void log(fmt::format_string<const Args&...> format, const Args&... args) {
  if (is_verbose()) write_log(fmt::vformat(format, fmt::make_format_args(args...)));
}

}  // namespace cine
