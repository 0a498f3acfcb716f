#include "compiler/syntax/gltf/model.hpp"

#include <fmt/core.h>
#include <fstream>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "compiler/base/paths.hpp"
#include "compiler/base/printable.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "runtime/format/codec.hpp"

// TinyGLTF defines this, but does not declare it in its header.
namespace tinygltf {
std::string base64_encode(const unsigned char* bytes, unsigned int size);
}

namespace cine::syntax::gltf {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30U;
constexpr std::size_t kGlbHeaderSize = 20;

template <class Bytes>
Bytes read_whole(const std::string& path, Files& files) {
  std::ifstream file = files.open(path);
  const std::streamoff size = file.seekg(0, std::ios::end).tellg();
  if (size < 0) throw Fault{fmt::format("needs {}, which cannot be read", quoted(path))};
  if (static_cast<std::uint64_t>(size) > kMaxFileBytes)
    throw Fault{"is larger than 1 GiB", "export it without its textures", true};
  Bytes bytes(static_cast<std::size_t>(size), 0);
  file.seekg(0).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

/// TinyGLTF would recurse as deeply as the JSON is nested.
void check_nesting(std::string_view json) {
  constexpr int kDeepest = 128;
  int depth = 0;
  bool is_in_text = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json[at] == '\\')
      ++at;
    else if (json[at] == '"')
      is_in_text = !is_in_text;
    else if (!is_in_text && (json[at] == '[' || json[at] == '{'))
      ++depth;
    else if (!is_in_text && (json[at] == ']' || json[at] == '}'))
      --depth;
    if (depth > kDeepest) throw Fault{"is nested more than 128 deep", "", true};
  }
}

/// The extensions for materials, textures and lights change nothing that cine reads.
void check_extensions(const tinygltf::Model& model) {
  static constexpr std::array kHarmless{"KHR_materials_", "KHR_texture_", "EXT_texture_",
                                        "KHR_lights_", "KHR_mesh_quantization"};
  for (const std::string& name : model.extensionsRequired) {
    if (std::ranges::none_of(kHarmless, [&](const char* start) { return name.starts_with(start); }))
      throw Fault{fmt::format("needs the extension {}, which cine lacks", quoted(name)),
                  "export it without compression and without instancing"};
  }
}

/// TinyGLTF leaves out what it cannot parse, and says so among its errors. Only a channel that
/// animates something other than a node is sound all the same.
void check_errors(std::string_view errors) {
  while (!errors.empty()) {
    const std::string_view line = trim(take_until(errors, '\n'));
    if (!line.empty() && !line.starts_with("'node'") && !line.starts_with("`node`"))
      throw_damaged(printable(first_code_points(line, 100)));
  }
}

/// Buffers are read through `files`, so that they are in the depfile. Images are not read at all.
void use_files(tinygltf::TinyGLTF& loader, Files& files) {
  tinygltf::FsCallbacks callbacks{};
  callbacks.user_data = &files;
  callbacks.FileExists = [](const std::string& /*path*/, void* /*user*/) { return true; };
  callbacks.ExpandFilePath = [](const std::string& path, void* /*user*/) { return path; };
  callbacks.ReadWholeFile = [](std::vector<unsigned char>* bytes, std::string* /*error*/,
                               const std::string& path, void* user) {
    *bytes =
        read_whole<std::vector<unsigned char>>(paths::normal(path), *static_cast<Files*>(user));
    return true;
  };
  loader.SetFsCallbacks(callbacks);
  loader.SetImageLoader([](auto... /*image*/) { return true; }, nullptr);
}

template <class Stored>
double load_component(const unsigned char* bytes, bool is_normalized) {
  const auto number = std::bit_cast<Stored>(
      wire::load_le<wire::Bits<Stored>>(reinterpret_cast<const std::byte*>(bytes)));
  if (!is_normalized || std::is_floating_point_v<Stored>) return number;
  return std::max(number / static_cast<double>(std::numeric_limits<Stored>::max()), -1.0);
}

/// A run of items in a buffer view.
class Items {
 public:
  Items(const tinygltf::Model& model, int view_index, std::size_t offset, int component_type,
        std::size_t width, std::size_t count)
      : load_(loader_for(component_type)),
        size_(static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(component_type))) {
    const tinygltf::BufferView& view = item_at(model.bufferViews, view_index);
    const std::vector<unsigned char>& buffer = item_at(model.buffers, view.buffer).data;
    stride_ = view.byteStride != 0 ? view.byteStride : size_ * width;
    const bool view_fits =
        view.byteOffset <= buffer.size() && view.byteLength <= buffer.size() - view.byteOffset;
    if (!view_fits || offset > view.byteLength || count > view.byteLength ||
        (count > 0 && (count - 1) * stride_ + size_ * width > view.byteLength - offset))
      throw_damaged("some of its data lies outside its buffer");
    first_ = buffer.data() + view.byteOffset + offset;
  }

  double at(std::size_t item, std::size_t component, bool is_normalized) const {
    return load_(first_ + item * stride_ + component * size_, is_normalized);
  }

 private:
  using Load = double (*)(const unsigned char*, bool);

  static Load loader_for(int component_type) {
    switch (component_type) {
      case TINYGLTF_COMPONENT_TYPE_BYTE: return load_component<std::int8_t>;
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return load_component<std::uint8_t>;
      case TINYGLTF_COMPONENT_TYPE_SHORT: return load_component<std::int16_t>;
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return load_component<std::uint16_t>;
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return load_component<std::uint32_t>;
      case TINYGLTF_COMPONENT_TYPE_FLOAT: return load_component<float>;
      default: throw_damaged("an accessor has an unknown type");
    }
  }

  Load load_;
  std::size_t size_;
  std::size_t stride_ = 0;
  const unsigned char* first_ = nullptr;
};

template <class Number>
Number as_number(double value) {
  const bool fits =
      value >= std::numeric_limits<Number>::lowest() && value <= std::numeric_limits<Number>::max();
  if (!fits) throw_damaged("it has a number that is not finite, or an index below 0");
  return static_cast<Number>(value);
}

/// A sparse accessor replaces some of its items.
template <class Number>
void apply_sparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor,
                  std::size_t width, std::vector<Number>& numbers) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const Items places(model, sparse.indices.bufferView,
                     static_cast<std::size_t>(sparse.indices.byteOffset),
                     sparse.indices.componentType, 1, count);
  const Items values(model, sparse.values.bufferView,
                     static_cast<std::size_t>(sparse.values.byteOffset), accessor.componentType,
                     width, count);
  for (std::size_t item = 0; item < count; ++item) {
    const std::size_t place = as_number<std::uint32_t>(places.at(item, 0, false));
    if (place >= accessor.count) throw_damaged("a sparse accessor has an index past its end");
    for (std::size_t part = 0; part < width; ++part)
      numbers[place * width + part] = as_number<Number>(values.at(item, part, accessor.normalized));
  }
}

template <class Number>
std::vector<Number> read_accessor(const tinygltf::Model& model, int index, std::size_t width) {
  constexpr std::size_t kMostItems = 30'000'000;
  const tinygltf::Accessor& accessor = item_at(model.accessors, index);
  if (tinygltf::GetNumComponentsInType(accessor.type) != static_cast<int>(width))
    throw_damaged("an accessor has the wrong type for its use");
  std::optional<Items> items;
  if (accessor.bufferView >= 0)
    items.emplace(model, accessor.bufferView, accessor.byteOffset, accessor.componentType, width,
                  accessor.count);
  if (accessor.count > kMostItems)
    throw Fault{"has an accessor of more than 30 million items", "", true};
  std::vector<Number> numbers(accessor.count * width);
  for (std::size_t item = 0; items && item < accessor.count; ++item) {
    for (std::size_t part = 0; part < width; ++part)
      numbers[item * width + part] = as_number<Number>(items->at(item, part, accessor.normalized));
  }
  if (accessor.sparse.isSparse) apply_sparse(model, accessor, width, numbers);
  return numbers;
}

}  // namespace

bool is_gltf_path(std::string_view path) {
  return paths::extension(path) == ".gltf" || paths::extension(path) == ".glb";
}

std::string data_uri(std::string_view bytes) {
  return "data:application/octet-stream;base64," +
         tinygltf::base64_encode(reinterpret_cast<const unsigned char*>(bytes.data()),
                                 static_cast<unsigned>(bytes.size()));
}

void throw_damaged(std::string_view why) {
  throw Fault{fmt::format("is damaged, or is not glTF 2.0: {}", why), "export it again"};
}

tinygltf::Model load_model(const std::string& path, Files& files) {
  const auto whole = read_whole<std::string>(path, files);
  const std::string_view bytes =
      std::string_view(whole).substr(whole.starts_with("\uFEFF") ? 3 : 0);
  if (bytes.starts_with("version https://git-lfs"))
    throw Fault{"is only a Git LFS pointer", "run `git lfs pull`"};
  const bool is_binary = bytes.starts_with("glTF") && bytes.size() >= kGlbHeaderSize;
  const auto* data = reinterpret_cast<const std::byte*>(bytes.data());
  check_nesting(is_binary ? bytes.substr(kGlbHeaderSize, wire::load_le<std::uint32_t>(data + 12))
                          : bytes);
  tinygltf::TinyGLTF loader;
  use_files(loader, files);
  tinygltf::Model model;
  std::string errors;
  std::string warnings;
  bool is_loaded = false;
  const auto size = static_cast<unsigned>(bytes.size());
  try {
    is_loaded = is_binary
                    ? loader.LoadBinaryFromMemory(&model, &errors, &warnings,
                                                  reinterpret_cast<const unsigned char*>(data),
                                                  size, paths::parent(path))
                    : loader.LoadASCIIFromString(&model, &errors, &warnings, bytes.data(), size,
                                                 paths::parent(path));
  } catch (const std::exception& error) {
    errors = error.what();
  }
  check_extensions(model);
  check_errors(errors);
  if (!is_loaded || !model.asset.version.starts_with("2.")) throw_damaged("it cannot be parsed");
  return model;
}

std::vector<float> read_numbers(const tinygltf::Model& model, int accessor, std::size_t width) {
  return read_accessor<float>(model, accessor, width);
}

std::vector<std::uint32_t> read_indexes(const tinygltf::Model& model, int accessor) {
  return read_accessor<std::uint32_t>(model, accessor, 1);
}

NodePose::NodePose(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) fixed = glm::make_mat4(node.matrix.data());
  if (node.translation.size() == 3) translation = glm::make_vec3(node.translation.data());
  if (node.scale.size() == 3) scale = glm::make_vec3(node.scale.data());
  const std::vector<double>& turn = node.rotation;
  if (turn.size() == 4) rotation = Quat{turn[3], turn[0], turn[1], turn[2]};
}

glm::dmat4 NodePose::matrix() const {
  if (fixed) return *fixed;
  glm::dmat4 result = glm::mat4_cast(glm::normalize(rotation));
  for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
  result[3] = {translation, 1};
  return result;
}

std::vector<SceneNode> nodes_of_scene(const tinygltf::Model& model) {
  std::vector<SceneNode> nodes;
  std::vector<bool> is_listed(model.nodes.size());
  const auto add = [&](const std::vector<int>& children, std::optional<std::size_t> parent) {
    for (const int child : children) {
      item_at(model.nodes, child);
      if (is_listed[static_cast<std::size_t>(child)]) throw_damaged("a node is in its scene twice");
      is_listed[static_cast<std::size_t>(child)] = true;
      nodes.push_back({child, parent});
    }
  };
  if (model.scenes.empty()) throw Fault{"has no scene", "export it again"};
  add(item_at(model.scenes, std::max(model.defaultScene, 0)).nodes, {});
  for (std::size_t next = 0; next < nodes.size(); ++next)
    add(item_at(model.nodes, nodes[next].index).children, next);
  return nodes;
}

}  // namespace cine::syntax::gltf
