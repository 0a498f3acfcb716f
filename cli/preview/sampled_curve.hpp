#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler/base/json_writer.hpp"
#include "runtime/math/time.hpp"

namespace cine::cli::preview {

/// Seconds rounded to the microsecond, which keeps the page short.
double page_seconds(Time time);

/// Values over time. Of the samples that it is given, it keeps only those that a straight line
/// between their neighbours would miss by more than a tolerance.
class SampledCurve {
 public:
  /// A tolerance for each of a sample's values. They must outlive the curve.
  explicit SampledCurve(std::span<const double> tolerances) : tolerances_(tolerances) {}

  /// Times never fall. No values mean that there is nothing to show from then on. Returns whether
  /// the values differ from the last.
  bool add(Time time, std::vector<double> values);

  /// Adds a position, a rotation and any values of a lens.
  bool add_pose(Time time, const cine_transform& pose, std::initializer_list<double> lens = {});

  /// A list of rows, each a time and its values.
  void write(JsonWriter& json) const;

 private:
  struct Sample {
    Time time = 0;
    std::vector<double> values;
  };

  /// Lines from the last kept sample with a slope in this range pass near all that came since.
  struct Slopes {
    double least;
    double most;
  };

  bool can_reach(const Sample& sample) const;
  void narrow_slopes(const Sample& sample);
  void keep(Sample sample);
  void write_row(const Sample& sample, JsonWriter& json) const;

  std::span<const double> tolerances_;
  std::vector<Sample> kept_;
  std::optional<Sample> latest_;
  std::vector<Slopes> slopes_;
};

}  // namespace cine::cli::preview
