#include "compiler/syntax/gltf/gltf.hpp"
#include "tests/picture/staged.hpp"
#include "tests/runtime/generated.hpp"

// Cameras from glTF and to it. tests/outside/full has the same with Blender.

namespace cine::test {
namespace {

struct Animated {
  int node = 1;
  std::string path;
  std::vector<float> times;
  std::vector<float> values;
  std::string interpolation = "LINEAR";
};

/// The camera is node 1, 5 m along Z from its parent, which is at (100, 0, 0).
std::string flight_of(const std::vector<Animated>& curves) {
  GltfFile file;
  std::string animations;
  for (const Animated& curve : curves) {
    const int input = file.add(curve.times, "SCALAR");
    animations += fmt::format(
        R"({}{{"channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}],
        "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
        animations.empty() ? "" : ", ", curve.node, curve.path, input,
        file.add(curve.values, curve.path == "rotation" ? "VEC4" : "VEC3"), curve.interpolation);
  }
  return file.text(
      R"("nodes": [{"translation": [100, 0, 0], "children": [1]}, {"camera": 0, "translation": [0, 0, 5]}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}}], "animations": [)" +
      animations + "]");
}

class ImportedCamera : public Sandbox {
 public:
  explicit ImportedCamera(const std::string& file) {
    write("in.gltf", file);
    const Outcome outcome = run_command({"in.gltf"}, [](const cli::Context& call) {
      return run_convert(call, {"yaml", "flight.yaml"});
    });
    INFO(outcome.err);
    REQUIRE(outcome.status == Status::Success);
    text = read_text("flight.yaml");
    pack_ = bake_text("flight.yaml", text);
  }

  std::size_t keys() const {
    return ParsedText("a.yaml", text).node({"tracks", "0", "keyframes"}).items().size();
  }

  cine_camera at(double seconds) const {
    PlayerFixture fixture(pack_);
    fixture.start(seconds);
    cine_camera camera{};
    cine_player_pose(fixture.get(), &camera);
    return camera;
  }

  std::string text;

 private:
  std::string pack_;
};

}  // namespace

TEST_CASE("a straight flight comes in as two keys, at its own frame rate") {
  Animated line{.path = "translation"};
  for (int frame = 0; frame <= 50; ++frame) {
    line.times.push_back(static_cast<float>(frame) / 25);
    line.values.insert(line.values.end(), {line.times.back(), 2, 0});
  }
  const ImportedCamera camera(flight_of({line}));
  CHECK(camera.keys() == 2);
  CHECK(contains(camera.text, "rate: 25"));
  CHECK(camera.at(1.5).position == Near{101.5, 2, 0, 1e-3});
  CHECK(camera.at(1.5).fov == Approx(28.65));
}

TEST_CASE("steps, cubics and a turning parent come in as they play") {
  const ImportedCamera steps(
      flight_of({{1, "translation", {0, 1, 2}, {0, 2, 0, 9, 2, 0, 9, 2, 0}, "STEP"}}));
  CHECK(steps.keys() == 3);
  CHECK(steps.at(0.999).position == Near{100, 2, 0});
  CHECK(steps.at(1).position == Near{109, 2, 0});

  // It leaves at 6 m/s and arrives at rest: x = 6t - 6t^2 + 2t^3.
  const ImportedCamera cubic(flight_of({{1,
                                         "translation",
                                         {0, 1},
                                         {0, 0, 0, 0, 2, 0, 6, 0, 0, 0, 0, 0, 2, 2, 0, 0, 0, 0},
                                         "CUBICSPLINE"}}));
  CHECK(cubic.at(0.5).position == Near{101.75, 2, 0, 0.01});

  const ImportedCamera orbit(
      flight_of({{0, "rotation", {0, 2}, {0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F}}}));
  CHECK(orbit.at(1).position == Near{100 + std::sqrt(12.5), 0, std::sqrt(12.5), 0.01});
  CHECK(rotated(orbit.at(2).rotation, {0, 0, -1}) == Near{-1, 0, 0, 1e-3});
}

TEST_CASE("any camera comes in within a millimetre and a twentieth of a degree", "[property]") {
  for (unsigned seed = 0; seed < rounds(6); ++seed) {
    Random random(seed);
    const double shake = random.one_in(2) ? 0.003 : 0;
    const Vec3 axis = glm::normalize(Vec3{random.between(-1, 1), seed % 3 == 0 ? 0 : 1,
                                          seed % 3 == 0 ? 0 : random.between(-1, 1)});
    Animated moves{.path = "translation"};
    Animated turns{.path = "rotation"};
    for (int frame = 0; frame < 90; ++frame) {
      const double time = frame / 30.0;
      moves.times.push_back(static_cast<float>(time));
      for (const double part : {std::sin(time) * 4, time * time, random.between(0, shake)})
        moves.values.push_back(static_cast<float>(part));
      const Vec3 half = axis * std::sin(time * 0.7);
      for (const double part : {half.x, half.y, half.z, std::cos(time * 0.7)})
        turns.values.push_back(static_cast<float>(part));
    }
    turns.times = moves.times;
    const ImportedCamera camera(flight_of({moves, turns}));
    for (std::size_t frame = 0; frame < 90; ++frame) {
      CAPTURE(seed, frame);
      const cine_camera played = camera.at(static_cast<double>(frame) / 30);
      const std::span<const float> position = std::span(moves.values).subspan(3 * frame);
      const std::span<const float> turn = std::span(turns.values).subspan(4 * frame);
      REQUIRE(played.position == Near{100.0 + position[0], position[1], position[2], 1e-3});
      const Quat wanted = normalized(Quat{turn[3], turn[0], turn[1], turn[2]});
      const Quat got{played.rotation.w, played.rotation.x, played.rotation.y, played.rotation.z};
      REQUIRE(std::abs(glm::dot(wanted, got)) >= std::cos(to_radians(0.025)));
    }
  }
}

TEST_CASE("a play goes out with its cast, and holds its picture until a cut") {
  const std::string output = GENERATE("out.gltf", "out.glb");
  const StagedGame game("");
  game.sheet({shot(0, "[0, 2, 9]", "ann"), shot(2, "[9, 2, 3]", "bob", "fov: 20"),
              "at: 0, do: walk, who: bob, to: [1, 3]"});
  REQUIRE(run_command({"a.yaml"}, [&](const cli::Context& call) {
            return run_export(call, {.to = "gltf", .output = output, .fps = 10}, {});
          }).status == Status::Success);
  CHECK(read_text(output).starts_with("glTF") == output.ends_with(".glb"));
  CHECK(contains(read_text(output), "/cameras/0/perspective/yfov"));
  Files files;
  const syntax::gltf::CameraAnimation camera = syntax::gltf::read_camera(output, files);
  CHECK(camera.fov_degrees == Approx(50));
  CHECK(camera.key_times.back() == 10);
  CHECK(camera.pose_at(1.98).position == Vec3{0, 2, 9});
  CHECK(camera.pose_at(2).position == Vec3{9, 2, 3});
  CHECK(camera.step_times == std::vector{2.0});
  const auto nodes = syntax::gltf::read_set(output, files).empties;
  REQUIRE(nodes.size() == 4);
  CHECK(nodes[1] == std::pair(std::string("ann"), Vec3{-1, 0, 0}));
}

TEST_CASE("a file with no camera is refused, with the reason") {
  const Sandbox box;
  box.write("a.gltf", set_of({wall_at(1)}));
  const Outcome outcome =
      run_command({"a.gltf"}, [](const cli::Context& call) { return run_convert(call, {"yaml"}); });
  CHECK(outcome.status == Status::FaultyContent);
  CHECK(contains(outcome.err, "has no camera"));
}

}  // namespace cine::test
