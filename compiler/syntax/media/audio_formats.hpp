#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

// A function for each format of recording. Each gives the seconds, or none for a damaged file.

namespace cine::syntax {

class AudioFile {
 public:
  explicit AudioFile(std::istream& stream);

  std::uint64_t size() const { return size_; }

  /// Gives fewer bytes at the end of the file.
  std::string read(std::uint64_t offset, std::size_t count);

 private:
  std::istream& stream_;
  std::uint64_t size_ = 0;
};

std::optional<double> seconds_of_wav(AudioFile& file);
std::optional<double> seconds_of_ogg(AudioFile& file);

// These begin at an offset, as an ID3 tag may come first.
std::optional<double> seconds_of_flac(AudioFile& file, std::uint64_t begin);
std::optional<double> seconds_of_mp3(AudioFile& file, std::uint64_t begin);

/// The unsigned number that some bytes make.
std::uint32_t little_endian(std::string_view bytes);
std::uint32_t big_endian(std::string_view bytes);

}  // namespace cine::syntax
