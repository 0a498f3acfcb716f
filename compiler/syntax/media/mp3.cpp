#include <array>

#include "compiler/syntax/media/audio_formats.hpp"

// An MP3 file is a row of frames with no index. Most encoders count them in a "Xing" or "Info"
// header within the first; without that, they are counted here.

namespace cine::syntax {
namespace {

struct Mp3Frame {
  std::uint32_t size = 0;
  std::uint32_t samples = 0;
  std::uint32_t samples_a_second = 0;
  std::uint32_t side_information = 0;  ///< The bytes between its header and its data.
};

constexpr std::size_t kFrameHeaderSize = 4;

/// None unless the bytes begin with the header of a frame of MPEG layer III.
std::optional<Mp3Frame> read_frame_header(std::string_view bytes) {
  static constexpr std::array kKilobits1{0U,   32U,  40U,  48U,  56U,  64U,  80U,  96U,
                                         112U, 128U, 160U, 192U, 224U, 256U, 320U, 0U};
  static constexpr std::array kKilobits2{0U,  8U,  16U, 24U,  32U,  40U,  48U,  56U,
                                         64U, 80U, 96U, 112U, 128U, 144U, 160U, 0U};
  static constexpr std::array kRates{44100U, 48000U, 32000U, 0U};
  static constexpr std::array kRateDivisors{4U, 0U, 2U, 1U};  // By version: 2.5, none, 2 and 1.
  const std::uint32_t header = big_endian(bytes.substr(0, kFrameHeaderSize));
  const auto bits = [&](unsigned lowest, unsigned count) {
    return header >> lowest & ((1U << count) - 1);
  };
  const std::uint32_t divisor = kRateDivisors.at(bits(19, 2));
  const bool is_mpeg1 = divisor == 1;
  const std::uint32_t kilobits = (is_mpeg1 ? kKilobits1 : kKilobits2).at(bits(12, 4));
  const std::uint32_t rate = kRates.at(bits(10, 2));
  if (bits(21, 11) != 0x7FF || bits(17, 2) != 1 || divisor == 0 || kilobits == 0 || rate == 0)
    return {};
  Mp3Frame frame{.samples = is_mpeg1 ? 1152U : 576U, .samples_a_second = rate / divisor};
  frame.size = frame.samples * kilobits * 125 / frame.samples_a_second + bits(9, 1);
  const bool is_mono = bits(6, 2) == 3;
  frame.side_information = is_mono ? 9 : 17;
  if (is_mpeg1) frame.side_information = is_mono ? 17 : 32;
  return frame;
}

/// Moves `at` past any padding, to a frame that another follows.
std::optional<Mp3Frame> find_first_frame(AudioFile& file, std::uint64_t& at) {
  const std::string front = file.read(at, 4096);
  for (std::size_t offset = front.find('\xFF'); offset != std::string::npos;
       offset = front.find('\xFF', offset + 1)) {
    const std::optional<Mp3Frame> frame = read_frame_header(std::string_view(front).substr(offset));
    if (!frame || !read_frame_header(file.read(at + offset + frame->size, kFrameHeaderSize)))
      continue;
    at += offset;
    return frame;
  }
  return {};
}

double count_samples(AudioFile& file, std::uint64_t at) {
  double samples = 0;
  for (;;) {
    const std::optional<Mp3Frame> frame = read_frame_header(file.read(at, kFrameHeaderSize));
    if (!frame) return samples;
    samples += frame->samples;
    at += frame->size;
  }
}

}  // namespace

std::optional<double> seconds_of_mp3(AudioFile& file, std::uint64_t begin) {
  constexpr std::size_t kXingSize = 144;  // With all its fields, and LAME's up to the padding.
  constexpr std::uint32_t kAllFields = 15;
  const std::optional<Mp3Frame> first = find_first_frame(file, begin);
  if (!first) return {};
  const std::string xing = file.read(begin + kFrameHeaderSize + first->side_information, kXingSize);
  const bool is_counted = (xing.starts_with("Xing") || xing.starts_with("Info")) &&
                          xing.size() == kXingSize && big_endian(xing.substr(4, 4)) == kAllFields;
  if (!is_counted) return count_samples(file, begin) / first->samples_a_second;
  if (big_endian(xing.substr(12, 4)) > file.size()) return {};
  // The encoder adds silence at each end, and gives both lengths in twelve bits.
  const std::uint32_t silences = big_endian(xing.substr(kXingSize - 3));
  const double samples = static_cast<double>(big_endian(xing.substr(8, 4))) * first->samples;
  return (samples - (silences >> 12U) - (silences & 0xFFFU)) / first->samples_a_second;
}

}  // namespace cine::syntax
