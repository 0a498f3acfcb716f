#include "compiler/base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "compiler/base/log_commands.hpp"
#include "compiler/base/printable.hpp"

namespace cine {
namespace {

std::unique_ptr<spdlog::logger>& verbose_logger() {
  static std::unique_ptr<spdlog::logger> logger;
  return logger;
}

}  // namespace

void enable_verbose_log() {
  verbose_logger() =
      std::make_unique<spdlog::logger>("cine", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  verbose_logger()->set_pattern("%n: %v");
}

bool is_verbose() {
  return verbose_logger() != nullptr;
}

void write_log(std::string_view message) {
  const std::string safe = escape_log_commands(printable(message));
  verbose_logger()->log(spdlog::level::info, spdlog::string_view_t(safe));
}

}  // namespace cine
