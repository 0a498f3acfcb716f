#include <random>

#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {
namespace {

constexpr std::array kLivelyViews{"home", "east", "west", "eyes", "orbit", "watch"};

RigSource lively_rig() {
  return {{"name: eyes, modifiers: [{lean: {}}], body: {first_person: {target: ada}}",
           "name: orbit, body: {third_person: {target: ada, follow_damp: 0.2, look_damp: 0.1}}",
           "name: watch, body: {fixed: {position: [5, 3, 9], target: ada, frame_size: 4}}"},
          "{shake: {}}, {recoil: {}}, {zoom: {}}, {look_at: {}}, {focus: {}}, {lean: {}}",
          "volumes: [{view: watch, position: [4, 1, 0]}]\n"
          "points_of_interest: [{name: mast, position: [30, 9, 30]}]",
          "orbit"};
}

double up_to(std::mt19937& random, double most) {
  return most * static_cast<double>(random() % 1000) / 1000;
}

/// Does one thing that is no cut, and that takes effect over time.
void apply_random_change(const DirectorFixture& fixture, std::mt19937& random) {
  const char* view = kLivelyViews[random() % kLivelyViews.size()];
  cine_director* director = fixture.get();
  switch (random() % 8) {
    case 0: cine_director_release_view(director, view, CINE_SECOND / 2); break;
    case 1: cine_director_set_zoomed(director, random() % 2 == 0); break;
    case 2: cine_director_set_lean(director, up_to(random, 2) - 1); break;
    case 3: cine_director_add_recoil(director, up_to(random, 5), 1); break;
    case 4: cine_director_look_at(director, "mast"); break;
    case 5: cine_director_set_player_view(director, view); break;
    default:
      fixture.request(view, {.duration = 0.1 + up_to(random, 2),
                             .blend = 0.5 + up_to(random, 1),
                             .curve = CINE_CURVE_LINEAR + static_cast<cine_curve>(random() % 4)});
  }
}

/// Metres, degrees of lens and the chord between the rotations, added up.
double gap_between(const cine_camera& first, const cine_camera& second) {
  const CameraPose one = from_public(first);
  const CameraPose other = from_public(second);
  const double chord = std::min(glm::length(one.rotation - other.rotation),
                                glm::length(one.rotation + other.rotation));
  return glm::length(one.position - other.position) + chord + std::abs(first.fov - second.fov);
}

}  // namespace

TEST_CASE("the director's output is continuous except at cuts", "[property]") {
  for (unsigned seed = 0; seed < rounds(20); ++seed) {
    std::mt19937 random(seed);
    DirectorFixture fixture(lively_rig(), 100);
    for (int step = 0; step < 60; ++step) {
      CAPTURE(seed, step);
      fixture.advance(up_to(random, 0.4));
      const cine_camera before = fixture.output().camera;
      apply_random_change(fixture, random);
      fixture.advance(1e-6);
      REQUIRE(gap_between(before, fixture.output().camera) < 0.005);
    }
  }
}

TEST_CASE("with still targets, smoothing is the same at any frame rate", "[property]") {
  for (unsigned seed = 0; seed < rounds(10); ++seed) {
    const auto camera_after = [&](int frames) {
      std::mt19937 random(seed);
      DirectorFixture fixture(lively_rig());
      fixture.move("ada", {-up_to(random, 9), 0, up_to(random, 9)}, up_to(random, 170));
      cine_director_set_zoomed(fixture.get(), true);
      cine_director_add_trauma(fixture.get(), up_to(random, 1));
      cine_director_add_recoil(fixture.get(), up_to(random, 5), 0);
      fixture.advance(0.5, frames);
      fixture.request(kLivelyViews[seed % kLivelyViews.size()], {.duration = 0.33});
      fixture.advance(0.5, frames);
      return fixture.output().camera;
    };
    CAPTURE(seed);
    CHECK(gap_between(camera_after(1), camera_after(72)) < 1e-6);
  }
}

TEST_CASE("at another origin, with its subjects, a director shows the same picture there",
          "[property]") {
  const BakedPack track = open_text("a.ron", straight_track());
  for (unsigned seed = 0; seed < rounds(20); ++seed) {
    std::mt19937 places(seed);
    const double yaw = up_to(places, 360);
    const Transform origin{{up_to(places, 3e7), up_to(places, 90), -up_to(places, 3e7)},
                           figure_rotation({yaw, 0})};
    const auto cameras_at = [&](const Transform& frame, double turn) {
      std::mt19937 random(seed);
      DirectorFixture fixture(lively_rig(), 100);
      const cine_transform given = to_public(frame);
      fixture.move("ada", frame.position, turn);
      REQUIRE(cine_director_set_origin(fixture.get(), &given) == CINE_OK);
      std::vector<cine_camera> cameras;
      for (int step = 0; step < 30; ++step) {
        fixture.move("ada", apply(frame, {up_to(random, 8) + 0.001, 0, 0.5}), turn + step);
        apply_random_change(fixture, random);
        if (step % 9 == 0)
          cine_director_play_track(fixture.get(), "west", track.assets().front(), nullptr);
        fixture.advance(up_to(random, 0.4));
        cameras.push_back(fixture.output().camera);
      }
      return cameras;
    };
    const std::vector<cine_camera> moved = cameras_at(origin, yaw);
    const std::vector<cine_camera> home = cameras_at({}, 0);
    for (std::size_t step = 0; step < home.size(); ++step) {
      CAPTURE(seed, step);
      const CameraPose local = from_public(home[step]);
      const CameraPose expected{apply(origin, local.position), origin.rotation * local.rotation,
                                local.fov_degrees};
      REQUIRE(gap_between(moved[step], to_public(expected)) < 1e-4);
    }
  }
}

TEST_CASE("behind a moving goal, frame rates differ by half a frame's travel", "[property]") {
  for (unsigned seed = 0; seed < rounds(10); ++seed) {
    std::mt19937 random(seed);
    const double speed = 1 + up_to(random, 9);
    const std::string lag = std::to_string(0.01 + up_to(random, 1));
    const auto x_after_a_second = [&](int frames) {
      DirectorFixture fixture(
          rig_seen_from("third_person: {target: ada, follow_damp: " + lag + "}"));
      for (int frame = 1; frame <= frames; ++frame) {
        fixture.move("ada", {speed * frame / frames, 0, 0});
        fixture.advance(1.0 / frames);
      }
      return fixture.x();
    };
    CAPTURE(seed);
    CHECK(std::abs(x_after_a_second(20) - x_after_a_second(240)) <= speed / 20 / 2);
  }
}

TEST_CASE("the director's output is always finite, and can be saved", "[property]") {
  constexpr std::array kExtremes{0.0, 1e-12, 1.0, -90.0, 1e9, -1e9, 1e300, HUGE_VAL};
  for (unsigned seed = 0; seed < rounds(10); ++seed) {
    std::mt19937 random(seed);
    const auto extreme = [&] { return kExtremes[random() % kExtremes.size()]; };
    DirectorFixture fixture(lively_rig(), 100);
    for (int step = 0; step < 40; ++step) {
      CAPTURE(seed, step);
      apply_random_change(fixture, random);
      fixture.move("ada", {extreme(), extreme(), extreme()});
      cine_director_look(fixture.get(), extreme(), 90);
      cine_director_add_recoil(fixture.get(), extreme(), 0);
      cine_director_add_trauma(fixture.get(), extreme());
      fixture.advance(step % 10 == 0 ? 1e6 : up_to(random, 0.1));
      REQUIRE(is_finite(fixture.output()));
      REQUIRE(fixture.restore(fixture.save()) == CINE_OK);
    }
  }
}

}  // namespace cine::test::directing
