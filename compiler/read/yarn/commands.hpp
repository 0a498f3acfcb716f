#pragma once

#include <set>

#include "compiler/read/yarn/command_text.hpp"
#include "compiler/read/yarn/lines.hpp"

namespace cine::read::yarn {

/// Turns commands into actions, and checks those for the game against what is declared.
class Commands {
 public:
  Commands(Expressions& expressions, Lines& lines);

  struct Actions {
    std::optional<ir::Action> command;  ///< None if it is faulty, which has been reported.
    std::optional<wire::Await> await;   ///< It follows a command that may set variables.
  };

  Actions read(const Statement& command, const Place& place);

 private:
  const ir::Signature* find(std::string_view name) const;
  std::optional<wire::Pause> read_wait(std::span<const Word> words, const Place& place) const;
  wire::Await await_for(std::string_view name, const ir::Signature& signature);
  bool warn_if_like_a_keyword(std::span<const Word> words) const;
  void report_unknown(const Word& name);
  void check_arguments(std::span<const Word> words, const ir::Signature& signature,
                       const Place& place);
  void check_argument(const Word& word, const ir::Parameter& parameter, const Place& place);

  Expressions& expressions_;
  Lines& lines_;
  const Source& source_;
  const ir::Signatures* listed_ = nullptr;   ///< Those of cine.yaml.
  const ir::Signatures* defined_ = nullptr;  ///< Those of `.ysls.json` files.
  std::vector<std::string_view> names_;
  /// One declaration mends all the uses of such a name, so each is reported once.
  std::set<std::string_view> undeclared_;
};

}  // namespace cine::read::yarn
