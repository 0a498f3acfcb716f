#pragma once

namespace cine::cli {

/// Makes the console understand UTF-8 and escape codes.
void set_up_console();

/// The console is shared with the shell, so it is put back as it was before the program ends.
void restore_console();

}  // namespace cine::cli
