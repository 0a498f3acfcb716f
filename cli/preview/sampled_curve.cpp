#include "cli/preview/sampled_curve.hpp"

#include <limits>

namespace cine::cli::preview {

double page_seconds(Time time) {
  return std::round(to_seconds(time) * 1e6) / 1e6;
}

bool SampledCurve::add(Time time, std::vector<double> values) {
  Sample sample{time, std::move(values)};
  if (kept_.empty()) {
    keep(std::move(sample));
    return true;
  }
  const Sample& last = latest_ ? *latest_ : kept_.back();
  const bool has_changed = last.values != sample.values;
  if (!has_changed && last.time == time) return false;
  if (latest_ && !can_reach(sample)) keep(std::move(*latest_));
  if (can_reach(sample)) {
    narrow_slopes(sample);
    latest_ = std::move(sample);
  } else {
    keep(std::move(sample));
  }
  return has_changed;
}

bool SampledCurve::add_pose(Time time, const cine_transform& pose,
                            std::initializer_list<double> lens) {
  const auto [x, y, z] = pose.position;
  const cine_quat& turn = pose.rotation;
  // A rotation and its negative are the same, and only the nearer can be joined by a line.
  double sign = 1;
  const Sample* last = latest_ ? &*latest_ : kept_.empty() ? nullptr : &kept_.back();
  if (last != nullptr && !last->values.empty()) {
    const std::vector<double>& old = last->values;
    if (old[3] * turn.x + old[4] * turn.y + old[5] * turn.z + old[6] * turn.w < 0) sign = -1;
  }
  std::vector<double> values{x, y, z, sign * turn.x, sign * turn.y, sign * turn.z, sign * turn.w};
  values.insert(values.end(), lens);
  return add(time, std::move(values));
}

bool SampledCurve::can_reach(const Sample& sample) const {
  const Sample& from = kept_.back();
  if (sample.time == from.time || sample.values.size() != from.values.size()) return false;
  const double passed = to_seconds(sample.time - from.time);
  for (std::size_t index = 0; index < sample.values.size(); ++index) {
    const double slope = (sample.values[index] - from.values[index]) / passed;
    if (slope < slopes_[index].least || slope > slopes_[index].most) return false;
  }
  return true;
}

void SampledCurve::narrow_slopes(const Sample& sample) {
  const Sample& from = kept_.back();
  const double passed = to_seconds(sample.time - from.time);
  for (std::size_t index = 0; index < sample.values.size(); ++index) {
    const double rise = sample.values[index] - from.values[index];
    Slopes& slopes = slopes_[index];
    slopes.least = std::max(slopes.least, (rise - tolerances_[index]) / passed);
    slopes.most = std::min(slopes.most, (rise + tolerances_[index]) / passed);
  }
}

void SampledCurve::keep(Sample sample) {
  constexpr double kAny = std::numeric_limits<double>::infinity();
  kept_.push_back(std::move(sample));
  latest_.reset();
  slopes_.assign(tolerances_.size(), {-kAny, kAny});
}

void SampledCurve::write_row(const Sample& sample, JsonWriter& json) const {
  json.begin_list().number(page_seconds(sample.time));
  for (std::size_t index = 0; index < sample.values.size(); ++index) {
    const double scale = std::pow(10.0, std::ceil(-std::log10(tolerances_[index])));
    json.number(std::round(sample.values[index] * scale) / scale);
  }
  json.end_list();
}

void SampledCurve::write(JsonWriter& json) const {
  json.begin_list();
  for (const Sample& sample : kept_) write_row(sample, json);
  if (latest_ && latest_->values != kept_.back().values) write_row(*latest_, json);
  json.end_list();
}

}  // namespace cine::cli::preview
