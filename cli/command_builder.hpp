#pragma once

#include <CLI/CLI.hpp>

#include "cli/command_line.hpp"
#include "cli/commands/shell/description.hpp"

// CLI11 is slow to compile, so this header is for command_line.cpp alone.

namespace cine::cli {

using StringList = std::vector<std::string>;
using CommandRunner = std::function<Status(const Context&)>;

enum class PathKind : std::uint8_t {
  OneFile,
  OneSource,
  AnyPaths,
  SavedFiles,  ///< As `AnyPaths`, but standard input is refused.
  Tests,
};

/// Declares one command, both to the parser and for the man page and completions.
class CommandBuilder {
 public:
  CommandBuilder(CLI::App& app, CommandDescription& description, Invocation& call)
      : parser_(*app.add_subcommand(description.name, description.about)),
        description_(description),
        call_(call) {
    parser_.footer("Examples:\n  " + CLI::detail::join(description.examples, "\n  "));
  }

  /// `names` are separated by commas. The name of a positional argument has no dash.
  template <class Value>
  CLI::Option* option(const std::string& names, Value& value, const std::string& form,
                      const std::string& about) {
    description_.flags.push_back({CLI::detail::split(names, ','), form, about});
    return parser_.add_option(names, value, about)->type_name(form);
  }

  void flag(const std::string& names, bool& value, const std::string& about) {
    description_.flags.push_back({CLI::detail::split(names, ','), "", about});
    parser_.add_flag(names, value, about);
  }

  CLI::Option* choice(const std::string& name, std::string& value, const StringList& choices,
                      const std::string& about) {
    return choose(name, choices, about, [&value](const std::string& word) { value = word; });
  }

  /// `words` are in the order of the enumeration.
  template <class Enum>
    requires std::is_enum_v<Enum>
  void choice(const std::string& name, Enum& value, const StringList& words,
              const std::string& about) {
    choose(name, words, about, [&value, words](const std::string& word) {
      value = static_cast<Enum>(std::ranges::find(words, word) - words.begin());
    });
  }

  /// Declares an option that may be repeated, and takes one value each time.
  CLI::Option* list(const std::string& name, StringList& values, const std::string& form,
                    const std::string& about) {
    return option(name, values, form, about)->allow_extra_args(false);
  }

  void project() {
    option("--project", call_.request.project, "FILE",
           "The project, in place of the nearest cine.yaml");
  }

  void sources(PathKind path_kind) {
    driver::Request& request = call_.request;
    if (path_kind == PathKind::OneFile || path_kind == PathKind::OneSource) {
      option("FILE", request.paths, "",
             path_kind == PathKind::OneFile ? "A source or a .cine file" : "A source")
          ->expected(1);
    } else {
      option("PATH", request.paths, "",
             path_kind == PathKind::Tests ? "Tests and folders; by default the project's folder"
                                          : "Files and folders; by default the project's sources");
    }
    if (path_kind == PathKind::SavedFiles) {
      // The help leaves it out, and the command says why it cannot take it.
      parser_.add_option("--stdin-name", call_.stdin_name)->group("");
    } else {
      option("--stdin-name", call_.stdin_name, "FILE",
             "Read standard input as if it were this file");
    }
    option("--stage", request.stage, "FILE", "The stage for every cue sheet");
    project();
    option("-j,--jobs", request.workers.jobs, "N", "Threads; by default one a core")
        ->check(CLI::Range(1, 1024).description(""));
    flag("-v,--verbose", call_.verbose, "Say what is read, skipped and left unchecked");
    choice("--color", call_.color, {"auto", "always", "never"}, "When to use colour");
  }

  void output(std::string& path) {
    option("-o,--output", path, "FILE", "By default standard output");
  }

  /// For a command that works in one language.
  void language() {
    add_language("CODE", "One of the game's languages; by default that of the sources")
        ->expected(1);
  }

  /// For a command that works in all languages, unless some are named.
  void languages() {
    takes_all_languages();
    add_language("CODE,CODE", "Only these of the game's languages")->delimiter(',');
  }

  void takes_all_languages() { takes_all_languages_ = true; }

  void runs(const CommandRunner& run) {
    parser_.callback([&call = call_, run, takes_all = takes_all_languages_] {
      if (!takes_all && !call.request.languages) call.request.languages.emplace();
      call.run = run;
    });
  }

 private:
  CLI::Option* choose(const std::string& name, const StringList& choices, const std::string& about,
                      const std::function<void(const std::string&)>& take) {
    const std::string listed = CLI::detail::join(choices, "|");
    const auto validator = [=](const std::string& given) {
      return std::ranges::count(choices, given) > 0 ? ""
                                                    : "`" + given + "` is not one of " + listed;
    };
    description_.flags.push_back({{name}, listed, about});
    return parser_.add_option_function(name, take, about)->type_name(listed)->check(validator);
  }

  CLI::Option* add_language(const std::string& form, const std::string& about) {
    description_.flags.push_back({{"--language"}, form, about});
    const std::function<void(const StringList&)> take = [&call = call_](const StringList& codes) {
      call.request.languages = codes;
    };
    return parser_.add_option_function("--language", take, about)
        ->type_name(form)
        ->allow_extra_args(false);
  }

  CLI::App& parser_;
  CommandDescription& description_;
  Invocation& call_;
  bool takes_all_languages_ = false;
};

}  // namespace cine::cli
