#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

namespace cine {

enum class Status : int {
  Success = 0,
  FaultyContent = 1,
  WrongCall = 2,  ///< The arguments are wrong, or a path cannot be read or written.
};

/// Ends a command with a message that has no place in any source.
class Failure : public std::runtime_error {
 public:
  Failure(Status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  Status status() const { return status_; }

 private:
  Status status_;
};

inline std::string cannot_read(const std::string& path, const std::error_code& error) {
  return "cannot read " + path + ": " + error.message();
}

}  // namespace cine
