#pragma once

#include <string>

namespace cine::cli {

/// Makes a closed pipe end the program quietly, even if its parent ignores that signal, and makes a
/// limit on the size of files an error to report, like a full disk.
void set_up_signals();

/// Has one file removed when a signal such as Ctrl-C ends the program, as it ends every watch.
void remove_when_stopped(const std::string& path);

}  // namespace cine::cli
