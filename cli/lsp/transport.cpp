#include "cli/lsp/transport.hpp"

#include <charconv>
#include <fmt/core.h>
#include <istream>

#include "cli/platform/process.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/source/limits.hpp"
#include "compiler/source/span.hpp"

namespace cine::lsp {
namespace {

/// The name may be anywhere in the line, as a body of the wrong length leaves its end before it.
std::optional<std::size_t> content_length(std::string_view line) {
  constexpr std::string_view kName = "content-length:";
  const std::size_t at = lower_case(line).rfind(kName);
  if (at == kNowhere) return {};
  const std::string_view digits = trim(line.substr(at + kName.size()));
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  const bool is_number = error == std::errc{} && end == digits.data() + digits.size();
  return is_number && length <= kMaxFileBytes ? length : 0;
}

}  // namespace

ClientInput::ClientInput(std::function<bool()> is_client_running)
    : is_client_running_(std::move(is_client_running)) {}

std::streamsize ClientInput::fill() {
  const std::size_t count = cli::read_input(buffer_);
  setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
  return static_cast<std::streamsize>(count);
}

ClientInput::int_type ClientInput::underflow() {
  constexpr std::chrono::milliseconds kCheckInterval{500};
  while (!cli::wait_for_input(kCheckInterval)) {
    if (!is_client_running_()) return traits_type::eof();
  }
  return fill() > 0 ? traits_type::to_int_type(buffer_.front()) : traits_type::eof();
}

std::streamsize ClientInput::showmanyc() {
  return cli::wait_for_input({}) ? fill() : 0;
}

std::optional<std::string> read_frame(std::istream& input) {
  std::size_t length = 0;
  bool has_header = false;
  for (std::string line; std::getline(input, line);) {
    if (!trim(line).empty()) {
      has_header = true;
      length = content_length(line).value_or(length);
    } else if (has_header) {
      std::string body(length, '\0');
      if (!input.read(body.data(), static_cast<std::streamsize>(length))) return {};
      return body;
    }
  }
  return {};
}

bool is_frame_waiting(std::istream& input) {
  while (input.rdbuf()->in_avail() > 0) {
    if (input.peek() != '\r' && input.peek() != '\n') return true;
    input.ignore();
  }
  return false;
}

std::string framed(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

}  // namespace cine::lsp
