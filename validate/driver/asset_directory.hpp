#pragma once

#include <deque>
#include <functional>

#include "validate/driver/unit.hpp"

namespace cine::driver {

/// Finds assets by id for the dialogues that play them. A caller can reach the assets of its
/// project or, without one, those of its folder. A file that is not an input is read only when it
/// may be the one that is wanted.
class AssetDirectory {
 public:
  /// `others` are the files of the units' projects that are not inputs. Those that have to be read
  /// are added to `dependencies`, and passed to `read`.
  AssetDirectory(Files& files, Projects& projects, std::span<Unit> units,
                 std::span<const Input> others, std::deque<Unit>& dependencies,
                 std::function<void(Unit&)> read);

  /// Finds the asset with this id, or else the one whose path makes this id. Returns null if there
  /// is neither. The unit has no asset if its file does not parse.
  Unit* find(const Unit& caller, std::string_view id);

  /// The ids that the caller can play. It reads all the files that are within its reach.
  std::vector<std::string_view> ids(const Unit& caller);

 private:
  /// The assets that can play each other.
  struct Namespace {
    std::map<std::string, Unit*, std::less<>> by_id;
    std::map<std::string, Unit*, std::less<>> by_path;
    std::multimap<std::string, Input, std::less<>> unread;  ///< By the id that the path makes.
    bool is_listed = false;
  };

  Namespace& namespace_of(const Input& input);
  void list_folder(const Input& caller, Namespace& names);
  void add(Unit& unit);
  void read_file(Input input);
  void read_those_that_mention(Namespace& names, std::string_view text);

  Files& files_;
  Projects& projects_;
  std::deque<Unit>& dependencies_;
  std::function<void(Unit&)> read_;
  std::map<std::pair<const ProjectState*, std::string>, Namespace> namespaces_;
};

}  // namespace cine::driver
