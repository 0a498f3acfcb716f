#include "compiler/syntax/media/audio.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "compiler/base/paths.hpp"
#include "compiler/syntax/media/audio_formats.hpp"

namespace cine::syntax {
namespace {

constexpr std::size_t kId3HeaderSize = 10;

/// The size of the ID3 tag that a file begins with, or 0. It is stored in seven bits a byte.
std::uint64_t id3_size(std::string_view head) {
  if (!head.starts_with("ID3") || head.size() < kId3HeaderSize) return 0;
  std::uint64_t size = 0;
  for (const char byte : head.substr(6, 4)) size = size << 7U | (byte & 0x7FU);
  return size + kId3HeaderSize;
}

AudioLength length_of(std::optional<double> seconds, std::string_view fault) {
  if (!seconds || !(*seconds >= 0 && *seconds <= to_seconds(kMaxWritten)))
    return {.fault = std::string(fault)};
  return {from_seconds(*seconds), *seconds > 0 ? "" : "has no sound in it"};
}

}  // namespace

AudioFile::AudioFile(std::istream& stream)
    : stream_(stream),
      size_(static_cast<std::uint64_t>(
          std::max<std::streamoff>(stream.seekg(0, std::ios::end).tellg(), 0))) {}

std::string AudioFile::read(std::uint64_t offset, std::size_t count) {
  if (offset >= size_) return {};
  std::string bytes(static_cast<std::size_t>(std::min<std::uint64_t>(count, size_ - offset)), '\0');
  stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(stream_.gcount()));
  return bytes;
}

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

std::uint32_t little_endian(std::string_view bytes) {
  return big_endian(std::string(bytes.rbegin(), bytes.rend()));
}

AudioLength measure_audio(std::istream& file) {
  AudioFile audio(file);
  const std::string head = audio.read(0, 32);
  if (head.empty()) return {.fault = "is empty"};
  if (head.starts_with("version https://git-lfs"))
    return {.fault = "is only a Git LFS pointer; run `git lfs pull`"};
  if (head.starts_with("RIFF") || head.starts_with("RF64"))
    return length_of(seconds_of_wav(audio), "is a WAV file that is damaged or cut short");
  if (head.starts_with("OggS"))
    return length_of(seconds_of_ogg(audio),
                     "is an Ogg file that is cut short, or that holds neither Vorbis nor Opus");
  const std::uint64_t begin = id3_size(head);
  if (audio.read(begin, 4) == "fLaC")
    return length_of(seconds_of_flac(audio, begin), "is a FLAC file that does not give its length");
  return length_of(seconds_of_mp3(audio, begin),
                   "is not a whole WAV, Ogg Vorbis, Opus, FLAC or MP3 file");
}

bool is_audio_path(std::string_view path) {
  static constexpr std::array kExtensions{".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3"};
  return std::ranges::count(kExtensions, paths::extension(path)) > 0;
}

}  // namespace cine::syntax
