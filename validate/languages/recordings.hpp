#pragma once

#include "compiler/base/string_index.hpp"
#include "compiler/ir/asset.hpp"
#include "compiler/source/files.hpp"

namespace cine::validate {

/// A key as a file's name has it on every system.
std::string recording_name(std::string_view key);

/// The recordings that one language has on the disk. It lists their folders once, and opens none of
/// them. Their paths are from `root`, as the game is given them.
class Recordings {
 public:
  /// `pattern` is a path from `root` with `{key}` in it.
  static Recordings fitting(Files& files, const std::string& root, const std::string& pattern);

  /// As in Yarn Spinner, a line's recording is the audio file under `folder` whose name holds its
  /// key. A name that holds several of the asset's keys is for the longest.
  static Recordings under(Files& files, const std::string& root, const std::string& folder,
                          const ir::Asset& asset);

  const std::string& root() const { return root_; }
  bool is_empty() const { return files_.empty(); }

  /// The folders in which a new file could be a recording.
  std::span<const std::string> folders() const { return folders_; }

  std::optional<std::string_view> find(std::string_view key) const;

  /// Where a recording that is missing could be put.
  std::string path_for(std::string_view key) const;

 private:
  struct File {
    std::string path;
    std::string name;  ///< What is compared: the composed path, or under a folder its key.
  };

  void add_fitting(Files& files, const std::string& folder, std::string_view pattern);
  void add_under(Files& files, const std::string& folder);
  void index_by_name();

  std::string root_;
  std::string pattern_;
  std::vector<File> files_;
  std::vector<std::string> folders_;
  StringIndex by_name_;
  std::vector<std::uint32_t> rows_;  ///< In the order of `by_name_`.
  bool is_named_by_key_ = false;
};

/// A line or a `say`.
struct SpokenText {
  wire::TextId text;
  wire::MemberId speaker;
  wire::Name own_audio;  ///< A line's `audio`, or the `voice` of a `say`.
  const ir::Cue* say = nullptr;
};

/// Those that have words in them.
std::vector<SpokenText> spoken_texts(const ir::Asset& asset);

}  // namespace cine::validate
