#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {

std::string RigSource::text() const {
  return "director: {player_view: " + player_view + ", blend: {curve: linear, secs: 1}, " +
         "modifiers: [" + modifiers + "]}\ncameras:\n" +
         flow_items({"name: home, body: {fixed: {position: [0, 0, 0]}}",
                     "name: east, body: {fixed: {position: [10, 0, 0]}}",
                     "name: west, body: {fixed: {position: [-10, 0, 0]}}"}) +
         flow_items(cameras) + rest;
}

RigSource rig_seen_from(const std::string& body, const std::string& modifiers,
                        const std::string& rest) {
  return {{"name: own, body: {" + body + "}"}, modifiers, rest, "own"};
}

std::string format_point(const Vec3& point) {
  const auto rounded = [](double metres) { return std::round(metres * 1000) / 1000 + 0.0; };
  return fmt::format("{:g} {:g} {:g}", rounded(point.x), rounded(point.y), rounded(point.z));
}

cine_request request_for(const char* view, const RequestOptions& options) {
  cine_request request{.size = sizeof request};
  cine_request_init(&request, view);
  request.priority = options.priority;
  request.duration = cine_from_seconds(options.duration);
  request.blend.curve = options.curve;
  if (options.blend >= 0) request.blend.time = cine_from_seconds(options.blend);
  return request;
}

DirectorFixture::DirectorFixture(BakedPack pack, std::uint32_t room) : pack_(std::move(pack)) {
  // The odd address shows that any alignment will do.
  const std::size_t size = cine_director_size(rig(), room);
  memory_.resize(size + 1);
  const cine_world table = world();
  REQUIRE(cine_director_create(&memory_[1], size, rig(), room, &table, &director_) == CINE_OK);
}

cine_world DirectorFixture::world() {
  cine_world table{.size = sizeof table, .user = this};
  table.locate = [](void* user, const cine_who* who, cine_time /*time*/, cine_transform* stance) {
    DirectorFixture& self = *static_cast<DirectorFixture*>(user);
    self.last_entity = who->entity;
    const auto found = self.cast.find(who->id);
    if (found != self.cast.end()) *stance = to_public(found->second);
    return found != self.cast.end();
  };
  table.sweep = [](void* user, cine_vec3 from, cine_vec3 to, double radius, cine_time /*time*/) {
    double share = 1;
    for (const wire::Shape& wall : static_cast<DirectorFixture*>(user)->walls_)
      share = std::min(share, sim::cast_at_box(wall, from_public(from), from_public(to), radius));
    return share;
  };
  table.navigate = [](void* user, const cine_who* /*who*/, cine_vec3* spot) {
    return static_cast<DirectorFixture*>(user)->can_walk_to(from_public(*spot));
  };
  return table;
}

std::uint32_t DirectorFixture::request(const char* view, const RequestOptions& options) const {
  const cine_request asked = request_for(view, options);
  std::uint32_t id = 0;
  REQUIRE(cine_director_request(director_, &asked, &id) == CINE_OK);
  return id;
}

void DirectorFixture::advance(double seconds, int frames) const {
  for (int frame = 0; frame < frames; ++frame)
    cine_director_advance(director_, cine_from_seconds(seconds / frames));
}

void DirectorFixture::move(const std::string& who, const Vec3& feet, double yaw) {
  cast[who] = {feet, figure_rotation({yaw, 0})};
}

void DirectorFixture::add_wall(const Vec3& centre, const Vec3& half_extents) {
  wire::Shape& wall = walls_.emplace_back();
  wall.position = centre;
  wall.half_extents = half_extents;
}

bool DirectorFixture::has_output() const {
  cine_output shown{.size = sizeof shown};
  return cine_director_output(director_, &shown);
}

cine_output DirectorFixture::output() const {
  cine_output shown{.size = sizeof shown};
  if (!cine_director_output(director_, &shown)) throw std::runtime_error("there is no output");
  return shown;
}

cine_director_stats DirectorFixture::stats() const {
  cine_director_stats filled{.size = sizeof filled};
  cine_director_describe(director_, &filled);
  return filled;
}

std::string DirectorFixture::view() const {
  return stats().view != nullptr ? stats().view : "";
}

Names DirectorFixture::requests() const {
  Names views;
  cine_request open{.size = sizeof open};
  for (std::uint32_t index = 0; cine_director_request_at(director_, index, &open, nullptr); ++index)
    views.emplace_back(open.view);
  return views;
}

Names DirectorFixture::events() const {
  Names told;
  cine_event event{.size = sizeof event};
  while (cine_director_next(director_, &event)) {
    const char* name = event.as.named.name != nullptr ? event.as.named.name : "none";
    told.push_back(fmt::format("{} {:g}", name, cine_to_seconds(event.time)));
  }
  return told;
}

cine_modifier_info DirectorFixture::modifier(std::uint32_t index) const {
  cine_modifier_info info{.size = sizeof info};
  REQUIRE(cine_director_modifier_at(director_, index, &info));
  return info;
}

Bytes DirectorFixture::save() const {
  std::size_t size = 0;
  cine_director_save(director_, nullptr, 0, &size);
  Bytes snapshot(size);
  REQUIRE(cine_director_save(director_, snapshot.data(), size, &size) == CINE_OK);
  return snapshot;
}

cine_status DirectorFixture::restore(const Bytes& snapshot, const cine_asset* source,
                                     cine_restored* outcome) const {
  return cine_director_restore(director_, snapshot.data(), snapshot.size(), &source, 1, outcome);
}

std::string straight_track(const std::string& timing) {
  return "Track(points: [(0, 2, 0), (2, 2, 0), (5, 2, 0), (10, 2, 0)], " + timing + ")";
}

bool is_finite(const cine_output& output) {
  const auto& [position, rotation, fov] = output.camera;
  const auto numbers = {position.x,   position.y,        position.z,       rotation.x,
                        rotation.y,   rotation.z,        rotation.w,       fov,
                        output.focus, output.near_plane, output.far_plane, output.ortho_size};
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

}  // namespace cine::test::directing
