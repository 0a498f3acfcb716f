#include <FLAC/stream_decoder.h>
#include <algorithm>
#include <memory>
#include <opusfile.h>
#include <vorbis/codec.h>

#include "compiler/syntax/media/audio_formats.hpp"

// Vorbis, Opus and FLAC, through their makers' libraries. Opening a Vorbis file for decoding builds
// its code books, which takes far longer than reading its first and its last page does.

namespace cine::syntax {
namespace {

/// The whole pages among some bytes of an Ogg file.
class OggPages {
 public:
  explicit OggPages(std::string_view bytes) {
    ogg_sync_init(&state_);
    std::ranges::copy(bytes, ogg_sync_buffer(&state_, static_cast<long>(bytes.size())));
    ogg_sync_wrote(&state_, static_cast<long>(bytes.size()));
  }
  OggPages(const OggPages&) = delete;
  OggPages& operator=(const OggPages&) = delete;
  ~OggPages() { ogg_sync_clear(&state_); }

  std::optional<ogg_page> next() {
    ogg_page page{};
    long found = -1;  // NOLINT(google-runtime-int): it is libogg's type
    while (found < 0) found = ogg_sync_pageseek(&state_, &page);
    return found > 0 ? std::optional(page) : std::nullopt;
  }

 private:
  ogg_sync_state state_{};
};

struct OggStream {
  int serial = 0;
  double samples_a_second = 0;
  double skipped_samples = 0;
};

/// The first page holds just the packet that names the codec.
std::optional<OggStream> identify_stream(const ogg_page& first) {
  const int serial = ogg_page_serialno(&first);
  constexpr double kOpusRate = 48000;
  if (OpusHead head{};
      opus_head_parse(&head, first.body, static_cast<std::size_t>(first.body_len)) == 0)
    return OggStream{serial, kOpusRate, static_cast<double>(head.pre_skip)};
  ogg_packet packet{.packet = first.body, .bytes = first.body_len, .b_o_s = 1};
  vorbis_info info{};
  vorbis_comment comments{};
  vorbis_info_init(&info);
  const bool is_vorbis = vorbis_synthesis_headerin(&info, &comments, &packet) == 0;
  const OggStream stream{serial, static_cast<double>(info.rate)};
  vorbis_info_clear(&info);
  return is_vorbis ? std::optional(stream) : std::nullopt;
}

/// The count of samples on the stream's last page, if that is within the file's last bytes.
std::optional<double> last_position(AudioFile& file, int serial, std::size_t bytes) {
  OggPages pages(file.read(file.size() - std::min<std::uint64_t>(bytes, file.size()), bytes));
  while (const std::optional<ogg_page> page = pages.next()) {
    if (ogg_page_serialno(&*page) == serial && ogg_page_eos(&*page) != 0)
      return static_cast<double>(ogg_page_granulepos(&*page));
  }
  return {};
}

/// Feeds a FLAC decoder, and takes its first block of metadata.
struct FlacReader {
  AudioFile& file;
  std::uint64_t at = 0;
  std::optional<double> seconds;

  static FLAC__StreamDecoderReadStatus read(const FLAC__StreamDecoder* /*decoder*/,
                                            FLAC__byte* buffer, std::size_t* size, void* self) {
    auto& reader = *static_cast<FlacReader*>(self);
    const std::string bytes = reader.file.read(reader.at, std::min<std::size_t>(*size, 64));
    std::ranges::copy(bytes, buffer);
    *size = bytes.size();
    reader.at += bytes.size();
    return bytes.empty() ? FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM
                         : FLAC__STREAM_DECODER_READ_STATUS_CONTINUE;
  }

  static void take(const FLAC__StreamDecoder* /*decoder*/, const FLAC__StreamMetadata* block,
                   void* self) {
    const FLAC__StreamMetadata_StreamInfo& info = block->data.stream_info;
    if (info.total_samples > 0 && info.sample_rate > 0)
      static_cast<FlacReader*>(self)->seconds =
          static_cast<double>(info.total_samples) / info.sample_rate;
  }
};

}  // namespace

std::optional<double> seconds_of_ogg(AudioFile& file) {
  constexpr std::size_t kUsualPage = 8192;
  constexpr std::size_t kLargestPage = 65536;
  OggPages front(file.read(0, 512));
  const std::optional<ogg_page> first = front.next();
  const std::optional<OggStream> stream = first ? identify_stream(*first) : std::nullopt;
  if (!stream) return {};
  std::optional<double> samples = last_position(file, stream->serial, kUsualPage);
  if (!samples) samples = last_position(file, stream->serial, kLargestPage);
  if (!samples) return {};
  return std::max(*samples - stream->skipped_samples, 0.0) / stream->samples_a_second;
}

std::optional<double> seconds_of_flac(AudioFile& file, std::uint64_t begin) {
  const std::unique_ptr<FLAC__StreamDecoder, decltype(&FLAC__stream_decoder_delete)> decoder(
      FLAC__stream_decoder_new(), FLAC__stream_decoder_delete);
  FlacReader reader{file, begin};
  const auto refuse_audio = [](auto... /*frame*/) {
    return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
  };
  const auto ignore_error = [](auto... /*error*/) {};
  if (FLAC__stream_decoder_init_stream(decoder.get(), FlacReader::read, nullptr, nullptr, nullptr,
                                       nullptr, refuse_audio, FlacReader::take, ignore_error,
                                       &reader) == FLAC__STREAM_DECODER_INIT_STATUS_OK)
    FLAC__stream_decoder_process_single(decoder.get());
  return reader.seconds;
}

}  // namespace cine::syntax
