// For a static program where fmt is installed as a shared library only. Its headers hold all of its
// code, but compiling that in every unit would double the build's time, so it is compiled here
// once.

#include <fmt/format.h>

namespace cine {

/// The one function of the library that cine calls. Taking its address makes the compiler emit it.
extern std::string (*const kFormatter)(fmt::string_view, fmt::format_args);
std::string (*const kFormatter)(fmt::string_view, fmt::format_args) = &fmt::vformat;

}  // namespace cine
