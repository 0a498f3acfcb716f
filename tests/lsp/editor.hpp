#pragma once

#include <deque>

#include "cli/lsp/server.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace cine::test {

using lsp::Param;

/// Acts as an editor towards a server in this process. Paths start at the current folder.
class Editor {
 public:
  /// Unless `capabilities` is empty, it initializes the server with them.
  explicit Editor(std::string_view capabilities = "{}");

  lsp::Server server;

  /// Returns the last message that the server sent in return; absent if it sent none.
  Param send(std::string_view body, bool more_follow = false);
  Param notify(std::string_view method, std::string_view params, bool more_follow = false);
  Param request(std::string_view method, std::string_view params = "{}");

  /// A `|` in the text is the caret, and is left out.
  void open(const std::string& path, std::string text);
  void change(const std::string& path, std::string_view change, bool more_follow = false);
  void replace(const std::string& path, std::string_view text);
  void close(const std::string& path);

  /// Opens a file of the disk, with the caret at the start of the first `word`.
  void open_at(const std::string& path, std::string_view word);

  /// The result of a request about the caret, in the file that was opened last.
  Param ask(std::string_view method, std::string_view more_params = "");

  /// The same, but the whole response, which may be an error.
  Param ask_for_response(std::string_view method, std::string_view more_params);

  /// The last diagnostics for a file; absent if none were ever published.
  Param diagnostics(const std::string& path) const;
  Names rules(const std::string& path) const;

  std::size_t received() const { return received_.size(); }
  Param message(std::size_t index) const { return received_.at(index).root(); }

 private:
  std::deque<lsp::Message> received_;
  std::string caret_;
};

std::string json_text(std::string_view text);
std::string uri_of(const std::string& path);

/// "line:character-line:character".
std::string range_text(const Param& range);

/// A text field of each item of a list.
Names texts_of(const Param& list, std::string_view field);

void copy_sample_game();

}  // namespace cine::test
