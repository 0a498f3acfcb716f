#pragma once

#include <array>
#include <functional>
#include <istream>
#include <optional>
#include <string>

// The protocol's framing: headers, an empty line, and a body of the length that they give.

namespace cine::lsp {

/// Standard input, which also ends once the client is gone. Another process may hold the pipe open,
/// so its end alone is no sign of that.
class ClientInput final : public std::streambuf {
 public:
  explicit ClientInput(std::function<bool()> is_client_running);

 private:
  int_type underflow() override;
  std::streamsize showmanyc() override;
  std::streamsize fill();

  std::function<bool()> is_client_running_;
  std::array<char, 1U << 16U> buffer_{};
};

/// The next body, or none at the end of the input. It is empty if the headers give no usable
/// length; reading then picks up at the next `Content-Length`.
std::optional<std::string> read_frame(std::istream& input);

/// Whether more has arrived already.
bool is_frame_waiting(std::istream& input);

std::string framed(std::string_view body);

}  // namespace cine::lsp
