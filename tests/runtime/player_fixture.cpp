#include "tests/runtime/player_fixture.hpp"

#include <cmath>
#include <ostream>

#include "cli/report/report.hpp"
#include "compiler/bake/bake.hpp"
#include "runtime/format/checksum.hpp"
#include "runtime/format/container.hpp"
#include "validate/driver/compilation.hpp"

namespace cine::test {
namespace {

constexpr std::string_view kSheetHead = R"(
reach: 1.4
stop: 0.2
head: 1.5
fov: 45
pace: 1.25
limit: 20
cast: {ada: {kind: hero, name: Ada}, bo: {kind: hero, name: Bo}}
marks: {well: [6, 8], ledge: [-4, 2, 3], drifter: null}
)";

constexpr std::string_view kTalkHead = R"(
speakers:
  - {name: Ada, color: [1, 0.5, 0.25], voice: ada.blip, pitch: [0.8, 1.2], portrait: ada.png}
  - {name: Bo}
speed: 10
start: first
)";

const cine_asset* first_asset_of(const std::string& bytes) {
  const Pack pack(bytes.data(), bytes.size());
  if (!pack) throw std::runtime_error(cine_status_text(pack.status()));
  return pack.at(0);
}

}  // namespace

void use_asset(std::string_view text, const std::function<void(const ir::Asset&)>& use) {
  const std::string project = "/cine-tests/fixture/cine.yaml";
  const std::string piece = "/cine-tests/fixture/piece.yaml";
  Files files;
  files.set_unsaved(project, std::string(kFixtureProject));
  files.set_unsaved(piece, std::string(text));
  driver::Compilation compilation(
      files,
      {.scripts = cli::lua_engine(), .paths = {piece}, .project = project, .workers = {.jobs = 1}});
  const driver::Unit& unit = compilation.units().front();
  if (unit.can_play) return use(*unit.asset);
  cli::Output faults;
  cli::write_short(compilation.diagnostics(), faults);
  throw std::runtime_error(fmt::format("this cannot play:\n{}\n{}", text, faults.text()));
}

std::string baked(std::string_view text) {
  std::string bytes;
  use_asset(text, [&](const ir::Asset& asset) { bytes = bake::bake(std::array{&asset}); });
  return bytes;
}

std::string sheet_source(double end, std::string_view cues, std::string_view more) {
  return fmt::format("{}end: {}\n{}\ncues: {}\n", kSheetHead, end, more, cues);
}

std::string dialogue_source(std::string_view nodes, std::string_view more) {
  return fmt::format("{}{}\nnodes: {}\n", kTalkHead, more, nodes);
}

std::string scene_source(int ticks, std::string_view tracks) {
  constexpr std::string_view kActors = "actors: [{id: ada, initial_position: [1, 2, 3]}]";
  return fmt::format("id: piece\nduration: {}\n{}\ntracks: {}\n", ticks, kActors, tracks);
}

cine_quat turned(double degrees_about_y) {
  const double half = to_radians(degrees_about_y) / 2;
  return {0, std::sin(half), 0, std::cos(half)};
}

cine_vec3 rotated(const cine_quat& rotation, const cine_vec3& direction) {
  const Quat turn{rotation.w, rotation.x, rotation.y, rotation.z};
  const Vec3 result = turn * Vec3{direction.x, direction.y, direction.z};
  return {result.x, result.y, result.z};
}

bool operator==(const cine_vec3& actual, const Near& wanted) {
  return std::hypot(actual.x - wanted.x, actual.y - wanted.y, actual.z - wanted.z) <=
         wanted.tolerance;
}

bool operator==(const cine_quat& actual, const NearTurn& wanted) {
  const Quat one{actual.w, actual.x, actual.y, actual.z};
  const Quat other{wanted.w, wanted.x, wanted.y, wanted.z};
  // A quaternion and its negative are the same turn.
  return std::min(glm::length(one - other), glm::length(one + other)) < 2e-6;
}

std::ostream& operator<<(std::ostream& out, const Near& point) {
  return out << cine_vec3{point.x, point.y, point.z};
}

std::ostream& operator<<(std::ostream& out, const NearTurn& rotation) {
  return out << cine_quat{rotation.x, rotation.y, rotation.z, rotation.w};
}

void reseal_pack(std::string& pack) {
  const std::span bytes = std::as_writable_bytes(std::span(pack));
  wire::store_le(bytes.data() + wire::kChecksumAt, wire::checksum_around(bytes, wire::kChecksumAt));
}

cine_world FakeWorld::world() {
  auto table = sized<cine_world>();
  table.user = this;
  table.ground = [](void* user, double x, double z, cine_time /*time*/) {
    return static_cast<FakeWorld*>(user)->ground(x, z);
  };
  table.locate = [](void* user, const cine_who* who, cine_time time, cine_transform* stance) {
    const FakeWorld& game = *static_cast<FakeWorld*>(user);
    const auto found = game.cast.find(who->id);
    if (found == game.cast.end()) return false;
    *stance = found->second;
    stance->position.x += game.drift.x * cine_to_seconds(time);
    stance->position.z += game.drift.z * cine_to_seconds(time);
    return true;
  };
  table.flag = [](void* user, const char* name) {
    return static_cast<FakeWorld*>(user)->flags[name];
  };
  return table;
}

PlayerFixture::PlayerFixture(std::string bytes)
    : bytes_(std::move(bytes)), world_(game.world()), player_(first_asset_of(bytes_), &world_) {}

bool PlayerFixture::take_one() {
  const std::optional<cine_event> event = player_.next();
  if (!event) return false;
  events.push_back(*event);
  respond(*event);
  return true;
}

Log PlayerFixture::take() {
  Log log;
  while (take_one()) {
    const cine_event& event = events.back();
    if (event.kind != CINE_EVENT_NODE && event.kind != CINE_EVENT_BLIP) log.push_back(brief(event));
  }
  return log;
}

Log PlayerFixture::run(double seconds) {
  player_.advance(secs(seconds));
  return take();
}

Log PlayerFixture::start(double seconds) {
  const cine_status status = player_.start();
  if (status != CINE_OK) throw std::runtime_error(cine_status_text(status));
  return run(seconds);
}

std::vector<cine_event> PlayerFixture::all(cine_event_kind kind) const {
  std::vector<cine_event> found;
  for (const cine_event& event : events) {
    if (event.kind == kind) found.push_back(event);
  }
  return found;
}

cine_event PlayerFixture::last(cine_event_kind kind) const {
  const std::vector<cine_event> found = all(kind);
  if (found.empty()) throw std::runtime_error(fmt::format("no event of kind {} has come", kind));
  return found.back();
}

std::vector<double> PlayerFixture::times(cine_event_kind kind) const {
  std::vector<double> seconds;
  for (const cine_event& event : all(kind)) seconds.push_back(cine_to_seconds(event.time));
  return seconds;
}

cine_orders PlayerFixture::orders(std::uint32_t member) {
  auto given = sized<cine_orders>();
  cine_player_orders(get(), member, &given);
  return given;
}

std::string PlayerFixture::shown() const {
  const cine_frame frame = player_.frame();
  return frame.has_line ? std::string(frame.line.text, frame.line.shown_bytes) : "(no line)";
}

}  // namespace cine::test

std::ostream& operator<<(std::ostream& out, const cine_vec3& point) {
  return out << fmt::format("({}, {}, {})", point.x, point.y, point.z);
}

std::ostream& operator<<(std::ostream& out, const cine_quat& rotation) {
  return out << fmt::format("({}, {}, {}, {})", rotation.x, rotation.y, rotation.z, rotation.w);
}
