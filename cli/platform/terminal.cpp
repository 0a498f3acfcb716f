#include "cli/platform/terminal.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fmt/core.h>
#include <sys/stat.h>
#include <system_error>

#include "cli/platform/process.hpp"
#include "compiler/base/failure.hpp"

namespace cine::cli {
namespace {

constexpr std::size_t kFullBuffer = 1U << 16U;

bool is_regular_file(std::FILE* stream) {
  struct stat status {};
  return fstat(fileno(stream), &status) == 0 && (status.st_mode & S_IFMT) == S_IFREG;
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  return is_tty(stream) && environment("TERM") != "dumb";
}

void show_status_line(std::string_view text) {
  static_cast<void>(std::fputs(fmt::format("\r\x1B[K{}", text).c_str(), stderr));
  static_cast<void>(std::fflush(stderr));
}

Output::Output(std::FILE* stream, ColorMode mode)
    : stream_(stream),
      is_terminal_(cli::is_terminal(stream)),
      is_file_(is_regular_file(stream)),
      has_color_(mode == ColorMode::Auto ? is_terminal_ && environment("NO_COLOR").empty()
                                         : mode == ColorMode::Always) {}

void Output::write(std::string_view text) {
  filter_.append(buffer_, text);
  if (buffer_.size() >= kFullBuffer) flush();
}

void Output::write_exact(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= kFullBuffer) flush();
}

void Output::flush() {
  if (stream_ == nullptr) return;
  const bool written = std::fwrite(buffer_.data(), 1, buffer_.size(), stream_) == buffer_.size() &&
                       std::fflush(stream_) == 0;
  buffer_.clear();
  if (!written) {
    throw Failure(Status::WrongCall,
                  "cannot write the output: " + std::generic_category().message(errno));
  }
}

std::string Output::paint(Style style, std::string_view text) const {
  static constexpr std::array kCodes{"1", "2", "1;31", "1;33", "1;34", "1;32"};
  if (!has_color_ || text.empty()) return std::string(text);
  return fmt::format("\x1B[{}m{}\x1B[0m", kCodes.at(static_cast<std::size_t>(style)), text);
}

}  // namespace cine::cli
