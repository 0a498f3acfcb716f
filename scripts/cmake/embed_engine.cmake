# Writes the C++ file `source`, which defines `engine_bytes` of cli/preview/page.hpp. It gives the
# bytes of the file `module`, or none if that is empty.
if(module)
  file(READ ${module} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
endif()
file(WRITE ${source} "#include <string_view>

namespace cine::cli::preview {

std::string_view engine_bytes() {
  static const unsigned char bytes[] = {${bytes} 0};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes - 1};
}

}  // namespace cine::cli::preview
")
