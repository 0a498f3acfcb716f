#include "compiler/syntax/media/audio_formats.hpp"

// A WAV file is a list of chunks, each with four letters, a size, and a byte of padding if that
// size is odd.

namespace cine::syntax {
namespace {

constexpr std::size_t kChunkHeaderSize = 8;

/// A program that writes to a pipe cannot go back to fill in the size, and gives one at least this
/// large instead. So does RF64.
constexpr std::uint32_t kUnknownSize = 0x7FFF0000;

struct WavFormat {
  std::uint32_t samples_a_second = 0;
  std::uint32_t bytes_a_second = 0;
  bool is_compressed = false;
};

WavFormat read_wav_format(std::string_view chunk) {
  if (chunk.size() < 12) return {};
  const std::uint32_t codec = little_endian(chunk.substr(0, 2));
  const bool is_plain = codec == 1 || codec == 3 || codec == 0xFFFE;
  return {little_endian(chunk.substr(4, 4)), little_endian(chunk.substr(8, 4)), !is_plain};
}

}  // namespace

std::optional<double> seconds_of_wav(AudioFile& file) {
  constexpr int kMostChunks = 1000;
  WavFormat format;
  std::uint32_t samples = 0;
  std::uint64_t at = 12;
  for (int chunks = 0; chunks < kMostChunks; ++chunks) {
    const std::string front = file.read(at, kChunkHeaderSize + 12);
    if (front.size() < kChunkHeaderSize) return {};
    const std::string_view body = std::string_view(front).substr(kChunkHeaderSize);
    std::uint64_t size = little_endian(front.substr(4, 4));
    at += kChunkHeaderSize;
    if (front.starts_with("fmt ")) format = read_wav_format(body);
    if (front.starts_with("fact")) samples = little_endian(body.substr(0, 4));
    if (!front.starts_with("data")) {
      at += size + size % 2;
      continue;
    }
    if (size >= kUnknownSize) size = file.size() - at;
    if (at + size > file.size() || format.samples_a_second == 0 || format.bytes_a_second == 0)
      return {};
    if (format.is_compressed && samples > 0)
      return static_cast<double>(samples) / format.samples_a_second;
    return static_cast<double>(size) / format.bytes_a_second;
  }
  return {};
}

}  // namespace cine::syntax
