// TinyGLTF is a header that one file must compile, as few systems have a static build of it. It
// parses with its own copy of RapidJSON's templates, in which a failed assertion throws.

#include <fstream>
#include <stdexcept>

#define RAPIDJSON_NAMESPACE tinygltf_rapidjson
#define RAPIDJSON_ASSERT(holds) \
  ((holds) ? void() : throw std::runtime_error("a value has the wrong type"))
#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

namespace rapidjson = tinygltf_rapidjson;  // NOLINT(misc-unused-alias-decls): TinyGLTF uses it

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_USE_RAPIDJSON
#define TINYGLTF_USE_RAPIDJSON_CRTALLOCATOR
#define TINYGLTF_NO_INCLUDE_RAPIDJSON
#include <tiny_gltf.h>
