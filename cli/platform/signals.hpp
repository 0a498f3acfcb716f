#pragma once

#include <string>

namespace cine::cli {

/// Makes the signals that end the program, such as Ctrl-C, respect `DeferredStop`. A closed pipe
/// ends it quietly, even if its parent ignores that signal, and a limit on the size of files
/// becomes an error to report, like a full disk.
void set_up_signals();

/// While any thread holds one of these, a signal does not end the program: the last to be destroyed
/// does. Once a signal has come, the constructor never returns, so a thread must not hold two.
class DeferredStop {
 public:
  DeferredStop();
  DeferredStop(const DeferredStop&) = delete;
  DeferredStop& operator=(const DeferredStop&) = delete;
  ~DeferredStop();
};

/// Has one file removed when a signal ends the program, as one ends every watch.
void remove_when_stopped(const std::string& path);

}  // namespace cine::cli
