#include "tests/picture/gltf_files.hpp"

#include "compiler/syntax/gltf/gltf.hpp"

namespace cine::test {

int GltfFile::add(const std::vector<float>& numbers, std::string_view type) {
  const std::size_t width = type == "SCALAR" ? 1 : static_cast<std::size_t>(type.back() - '0');
  accessors_ += fmt::format(
      R"({}{{"bufferView": 0, "byteOffset": {}, "componentType": 5126, "count": {}, "type": "{}"}})",
      count_ > 0 ? ", " : "", bytes_.size(), numbers.size() / width, type);
  bytes_.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
  return count_++;
}

std::string GltfFile::text(std::string_view members) const {
  return fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], {0}, "accessors": [{1}],
      "bufferViews": [{{"buffer": 0, "byteLength": {2}}}], "buffers": [{{"byteLength": {2}, "uri": "{3}"}}]}})",
      members, accessors_, bytes_.size(), syntax::gltf::data_uri(bytes_));
}

std::string set_of(const Names& nodes) {
  GltfFile file;
  file.add({-0.5, 0, 0, 0.5, 0, 0, -0.5, 1, 0, 0.5, 1, 0}, "VEC3");
  file.add({-0.5, 0, 0.5, 0.5, 0, 0.5, 0.5, 0, -0.5, -0.5, 0, -0.5}, "VEC3");
  std::string children;
  std::string list;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    children += fmt::format("{}{}", index > 0 ? ", " : "", index + 1);
    list += ", {" + nodes[index] + "}";
  }
  return file.text(fmt::format(R"("nodes": [{{"children": [{}]}}{}], "meshes": [
      {{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 5}}]}},
      {{"primitives": [{{"attributes": {{"POSITION": 1}}, "mode": 6}}]}}])",
                               children, list));
}

std::string wall_at(double z) {
  return fmt::format(R"("name": "wall", "mesh": 0, "translation": [0, 0, {}], "scale": [20, 4, 1])",
                     z);
}

}  // namespace cine::test
