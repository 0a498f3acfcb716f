#include "cli/export/convert/import_camera.hpp"

#include <map>
#include <utility>

#include "compiler/base/json_writer.hpp"
#include "runtime/math/keyframes.hpp"

namespace cine::cli {
namespace {

using syntax::gltf::CameraAnimation;

/// The first usual frame rate on whose frames all the keys lie; or else one that is fine enough.
double rate_of(const CameraAnimation& animation) {
  for (const double rate :
       {24.0, 25.0, 30.0, 20.0, 48.0, 50.0, 60.0, 120.0, 24 / 1.001, 30 / 1.001, 60 / 1.001}) {
    const auto is_on_a_frame = [&](double time) {
      return std::abs(std::remainder(time * rate, 1)) <= 1e-4 + time * rate * 2e-7;
    };
    if (std::ranges::all_of(animation.key_times, is_on_a_frame) &&
        animation.key_times.back() * rate < 2e9)
      return rate;
  }
  return animation.key_times.back() < 1e5 ? 10'000 : 20;
}

/// Adding zero turns -0 into 0.
double rounded(double number, double steps) {
  return std::round(number * steps) / steps + 0.0;
}

/// The camera at one tick, and the key that would put it there.
struct Sample {
  Transform pose;
  Key key;
  bool is_key_time = false;
};

std::vector<Sample> samples_of(const CameraAnimation& animation, double rate) {
  constexpr std::uint32_t kMostBetweenKeys = 32;
  const auto tick_at = [&](double time) {
    return static_cast<std::uint32_t>(std::llround(time * rate));
  };
  std::map<std::uint32_t, Sample> by_tick;
  const auto add = [&](std::uint32_t tick, double time, bool is_key_time) {
    const Transform pose = animation.pose_at(time);
    const Heading heading = camera_heading(pose.rotation);
    const Key key{.tick = tick,
                  .position = {rounded(pose.position.x, 1e4), rounded(pose.position.y, 1e4),
                               rounded(pose.position.z, 1e4)},
                  .heading = {rounded(heading.yaw, 100), rounded(heading.pitch, 100),
                              rounded(heading.roll, 100)}};
    by_tick.try_emplace(tick, Sample{pose, key, is_key_time});
  };
  for (const double time : animation.key_times) add(tick_at(time), time, true);
  for (const double time : animation.step_times) {
    if (tick_at(time) == 0) continue;
    by_tick[tick_at(time)].key.easing = Easing::Step;
    add(tick_at(time) - 1, (tick_at(time) - 1) / rate, false);
  }
  for (std::size_t index = 1; index < animation.key_times.size(); ++index) {
    const std::uint32_t from = tick_at(animation.key_times[index - 1]);
    const std::uint32_t to = tick_at(animation.key_times[index]);
    for (std::uint32_t tick = from + 1; tick < to; tick += 1 + (to - from) / kMostBetweenKeys)
      add(tick, tick / rate, false);
  }
  // A camera needs two keys, so one that stands still is held for a second.
  if (by_tick.size() == 1) add(tick_at(1), 1, true);
  std::vector<Sample> samples;
  samples.reserve(by_tick.size());
  for (const auto& [tick, sample] : by_tick) samples.push_back(sample);
  return samples;
}

/// Chooses which samples to keep as keys, by the runtime's own curves.
class KeyFitter {
 public:
  KeyFitter(std::span<const Sample> samples, PathMode mode) : samples_(samples), mode_(mode) {
    for (std::size_t index = 0; index < samples.size(); ++index) {
      if (index == 0 || index + 1 == samples.size() || samples[index].key.easing == Easing::Step)
        kept_.push_back(index);
    }
  }

  std::vector<Key> run() {
    for (int round = 0; add_worst_samples(round);) ++round;
    remove_spare_keys();
    std::vector<Key> keys;
    keys.reserve(kept_.size());
    for (const std::size_t index : kept_) keys.push_back(samples_[index].key);
    return keys;
  }

 private:
  /// The sample that is furthest from the leg to `keys[index]`, if any is too far. The limits leave
  /// room for the rounding in a bake.
  std::optional<std::size_t> worst_sample(std::span<const std::size_t> keys,
                                          std::size_t index) const {
    const Leg leg =
        leg_to(static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(keys.size()), mode_,
               [&](std::uint32_t at) { return samples_[keys[at]].key; });
    std::optional<std::size_t> worst;
    double most = 1;
    for (std::size_t at = keys[index - 1] + 1; at < keys[index]; ++at) {
      const Sample& sample = samples_[at];
      const KeySample played = sample_leg(leg, leg.weight(sample.key.time()), nullptr);
      const double cosine =
          std::abs(glm::dot(camera_rotation(played.heading), sample.pose.rotation));
      const double error =
          std::max(distance_between(played.position, sample.pose.position) / 0.0009,
                   to_degrees(2 * std::acos(std::min(cosine, 1.0))) / 0.045) /
          (sample.is_key_time ? 1 : 10);
      if (error > most) {
        worst = at;
        most = error;
      }
    }
    return worst;
  }

  /// Returns whether any was added. After many rounds it halves the legs, so that it ends soon.
  bool add_worst_samples(int round) {
    constexpr int kMostCarefulRounds = 40;
    std::vector<std::size_t> next{kept_.front()};
    for (std::size_t index = 1; index < kept_.size(); ++index) {
      if (const std::optional<std::size_t> worst = worst_sample(kept_, index))
        next.push_back(round < kMostCarefulRounds ? *worst : (kept_[index - 1] + kept_[index]) / 2);
      next.push_back(kept_[index]);
    }
    return std::exchange(kept_, next).size() < next.size();
  }

  /// A key shapes the two legs on each side of it, so only those are tried without it.
  void remove_spare_keys() {
    constexpr std::size_t kReach = 3;
    std::vector<std::size_t> needed{kept_.front()};
    for (std::size_t index = 1; index + 1 < kept_.size(); ++index) {
      const std::size_t before = std::min(needed.size(), kReach);
      std::vector<std::size_t> around(needed.end() - static_cast<std::ptrdiff_t>(before),
                                      needed.end());
      std::ranges::copy(
          std::span(kept_).subspan(index + 1, std::min(kept_.size() - index - 1, kReach)),
          std::back_inserter(around));
      bool is_needed = samples_[kept_[index]].key.easing == Easing::Step;
      for (std::size_t leg = std::max<std::size_t>(before - 1, 1);
           !is_needed && leg < std::min(before + 2, around.size()); ++leg)
        is_needed = worst_sample(around, leg).has_value();
      if (is_needed) needed.push_back(kept_[index]);
    }
    needed.push_back(kept_.back());
    kept_ = std::move(needed);
  }

  std::span<const Sample> samples_;
  PathMode mode_;
  std::vector<std::size_t> kept_;
};

void write_key(const Key& key, double fov, bool has_roll, JsonWriter& json) {
  json.begin_object().key("tick").number(key.tick);
  json.key("position").numbers({key.position.x, key.position.y, key.position.z});
  json.key("yaw").number(key.heading.yaw).key("pitch").number(key.heading.pitch);
  if (has_roll) json.key("roll").number(key.heading.roll);
  json.key("fov").number(rounded(fov, 100));
  if (key.easing == Easing::Step) json.key("interpolation").text("step");
  json.end_object();
}

}  // namespace

std::string scene_of_camera(const CameraAnimation& animation, std::string_view id) {
  const double rate = rate_of(animation);
  const std::vector<Sample> samples = samples_of(animation, rate);
  const std::vector<Key> straight = KeyFitter(samples, PathMode::Linear).run();
  const std::vector<Key> smooth = KeyFitter(samples, PathMode::Smooth).run();
  const bool is_smooth = smooth.size() < straight.size();
  const std::vector<Key>& keys = is_smooth ? smooth : straight;
  const bool has_roll =
      std::ranges::any_of(keys, [](const Key& key) { return key.heading.roll != 0; });
  JsonWriter json(JsonWriter::Layout::Indented);
  json.begin_object().key("id").text(id).key("rate").number(rate);
  json.key("duration").number(keys.back().tick);
  json.key("tracks").begin_list().begin_object().key("type").text("camera");
  json.key("path-mode").text(is_smooth ? "smooth" : "linear").key("keyframes").begin_list();
  for (const Key& key : keys) write_key(key, animation.fov_degrees, has_roll, json);
  return json.end_list().end_object().end_list().end_object().take();
}

}  // namespace cine::cli
