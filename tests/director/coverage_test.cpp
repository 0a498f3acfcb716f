#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {
namespace {

constexpr cine_who kAda{0, "ada", 0};
constexpr cine_who kBo{1, "bo", 0};

/// Ada is at the origin, and Bo along +Z.
struct ConversationFixture : DirectorFixture {
  explicit ConversationFixture(double apart = 2) : DirectorFixture(RigSource{}) {
    move("bo", {0, 0, apart}, 180);
  }

  std::array<cine_candidate, CINE_CANDIDATES> candidates() const {
    std::array<cine_candidate, CINE_CANDIDATES> all{};
    REQUIRE(cine_director_candidates(get(), &kAda, &kBo, all.data()) == CINE_OK);
    return all;
  }

  cine_status cover(cine_cover_shot shot) const {
    return cine_director_cover(get(), &kAda, &kBo, shot);
  }

  cine_status stage() { return cine_director_stage(get(), &kAda, &kBo, &staging); }

  cine_staging staging{.size = sizeof(cine_staging)};
};

}  // namespace

TEST_CASE("six candidates stand around two speakers") {
  Names places;
  for (const cine_candidate& candidate : ConversationFixture().candidates()) {
    places.push_back(format_point(from_public(candidate.camera.position)));
    CHECK(candidate.valid);
    CHECK(candidate.score == 6);
  }
  // The side cameras are 1.3 / tan(20 degrees) away.
  CHECK(places == Names{"1 1.6 1.732", "-1 1.6 1.732", "1 1.6 0.268", "-1 1.6 0.268", "3.572 1.6 1",
                        "-3.572 1.6 1"});
}

TEST_CASE("a blocked side ray costs a point, and a blocked middle ray the candidate") {
  ConversationFixture dialogue;
  dialogue.add_wall({0.26, 1.6, -0.15}, Vec3{0.05});
  CHECK(dialogue.candidates()[0].valid);
  CHECK(dialogue.candidates()[0].score == 5);
  dialogue.cover(CINE_COVER_SPEAKER);
  CHECK(dialogue.where() == "-1 1.6 1.732");
  CHECK(dialogue.facing() == "0.5 0 -0.866");
  CHECK(dialogue.view() == "(coverage)");
  dialogue.add_wall({-0.5, 1.2, 0.866}, Vec3{0.05});
  CHECK_FALSE(dialogue.candidates()[1].valid);
  dialogue.cover(CINE_COVER_SPEAKER);
  CHECK(dialogue.where() == "1 1.6 1.732");
}

TEST_CASE("coverage keeps to one side of the line when the speakers swap") {
  const ConversationFixture dialogue;
  dialogue.cover(CINE_COVER_SPEAKER);
  cine_director_cover(dialogue.get(), &kBo, &kAda, CINE_COVER_SPEAKER);
  CHECK(dialogue.where() == "1 1.6 0.268");
  cine_director_uncover(dialogue.get());
  CHECK(dialogue.view() == "home");
}

TEST_CASE("coverage ends with the play that ordered it, and with no other") {
  const ConversationFixture dialogue;
  const BakedPack story = open_text("a.ron", dialogue_with({"End(id: 0)"}));
  const BakedPack sheet = open_text("b.yaml", sheet_with({}));
  const auto follow = [&](cine_event_kind kind, const BakedPack& from) {
    cine_event event{.size = sizeof event, .kind = kind, .asset = from.assets().front()};
    event.as.camera = {.op = CINE_CAMERA_COVER, .speaker = kAda, .listener = kBo};
    CHECK(cine_director_follow(dialogue.get(), &event) == CINE_OK);
    return dialogue.view();
  };
  CHECK(follow(CINE_EVENT_CAMERA, story) == "(coverage)");
  CHECK(follow(CINE_EVENT_END, sheet) == "(coverage)");
  const BakedPack edited = open_text("a.ron", dialogue_with({"Do(id: 0, actions: [], next: 99)"}));
  CHECK(follow(CINE_EVENT_END, edited) == "home");
  follow(CINE_EVENT_CAMERA, story);
  dialogue.cover(CINE_COVER_SIDE);
  CHECK(follow(CINE_EVENT_END, story) == "(coverage)");
}

TEST_CASE("a side camera must see both, and not the air between them") {
  ConversationFixture dialogue;
  dialogue.add_wall({1, 0, 0.3}, {0.05, 9, 0.2});
  dialogue.add_wall({-1, 0, 1}, {0.05, 9, 0.1});
  CHECK_FALSE(dialogue.candidates()[4].valid);
  CHECK(dialogue.candidates()[5].valid);
  CHECK(dialogue.candidates()[5].score == 0);
}

TEST_CASE("coverage falls back to another shot, and then leaves the camera alone") {
  ConversationFixture dialogue;
  for (const double x : {-2.5, 2.5}) dialogue.add_wall({x, 0, 0}, {0.1, 9, 9});
  CHECK(dialogue.cover(CINE_COVER_SIDE) == CINE_OK);
  CHECK(dialogue.where() == "1 1.6 1.732");
  for (const double x : {-0.5, 0.5}) dialogue.add_wall({x, 0, 0}, {0.1, 9, 9});
  CHECK(dialogue.cover(CINE_COVER_LISTENER) == CINE_ERROR_NOT_FOUND);
  CHECK(dialogue.where() == "1 1.6 1.732");
  dialogue.cast.erase("ada");
  CHECK(dialogue.cover(CINE_COVER_SIDE) == CINE_ERROR_CAST_MISSING);
}

TEST_CASE("staging moves only those who are too near or too far") {
  const double apart = GENERATE(0.0, 0.5, 1.0, 3.0, 10.0);
  ConversationFixture dialogue(apart);
  REQUIRE(dialogue.stage() == CINE_OK);
  const bool is_awkward = apart < 1 || apart > 3;
  const double half = is_awkward ? 1 : apart / 2;
  CHECK(dialogue.staging.moves == is_awkward);
  CHECK(dialogue.staging.first.position.z == Approx(apart / 2 - half).margin(1e-9));
  CHECK(dialogue.staging.second.position.z == Approx(apart / 2 + half));
  CHECK(format_point(from_public(dialogue.staging.second).rotation * Vec3{0, 0, 1}) == "0 0 -1");
}

TEST_CASE("staging brings hidden speakers to spots that navigation confirms") {
  ConversationFixture dialogue;
  dialogue.add_wall({0, 0, 1}, {0.5, 3, 0.1});
  dialogue.can_walk_to = [](const Vec3& spot) { return spot.x > 1; };
  REQUIRE(dialogue.stage() == CINE_OK);
  CHECK(dialogue.staging.moves);
  CHECK(dialogue.staging.first.position.x > 1);
  CHECK(dialogue.staging.second.position.x > 1);
  dialogue.can_walk_to = [](const Vec3& /*spot*/) { return false; };
  CHECK(dialogue.stage() == CINE_ERROR_NOT_FOUND);
  CHECK_FALSE(dialogue.staging.moves);
}

}  // namespace cine::test::directing
