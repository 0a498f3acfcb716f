#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string>

// Each of the folders posix, windows and node implements this folder's headers for its system. Node
// runs the program as WebAssembly, with the files of POSIX.

namespace cine::cli {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

/// A path as the user has written it, in the form that cine uses: on Windows, with forward slashes.
std::string own_path(const std::string& path);

/// Makes the standard streams pass bytes unchanged, and a terminal understand UTF-8 and colours.
void set_up_streams();

/// Whether a standard stream is a terminal of any kind.
bool is_tty(std::FILE* stream);

/// Whether a process with this id, which must be positive, exists.
bool is_process_running(std::int32_t id);

/// Waits until standard input has bytes or has ended. Returns false if the time runs out first.
bool wait_for_input(std::chrono::milliseconds timeout);

/// Waits for standard input, and reads what has come. Returns the count, which is 0 at the end.
std::size_t read_input(std::span<char> buffer);

void sleep_for(std::chrono::milliseconds time);

}  // namespace cine::cli
