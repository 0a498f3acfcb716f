#include <CLI/CLI.hpp>
#include <charconv>

#include "cli/commands/shared.hpp"
#include "cli/play/keyboard.hpp"
#include "cli/support/log.hpp"

// The command line. CLI11 is slow to compile, so no other file includes it.

namespace {

using namespace cine::cli;

struct Arguments {
  Request request;
  std::string color = "auto";
  bool verbose = false;
  CheckOptions check;
  BoundsOptions bounds;
  BuildOptions build;
  PlayOptions play;
  TestOptions test;
  std::string walks = "paced";
  std::vector<std::string> choices;
  std::string rule;
};

CLI::Option* add_choice(CLI::App& command, const std::string& name, std::string& value,
                        const std::vector<std::string>& choices, const std::string& about) {
  const std::string listed = CLI::detail::join(choices, "|");
  const auto is_listed = [=](const std::string& given) {
    return std::ranges::count(choices, given) > 0 ? "" : "`" + given + "` is not one of " + listed;
  };
  return command.add_option(name, value, about)->type_name(listed)->check(is_listed);
}

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& about,
                      const std::vector<std::string>& examples) {
  CLI::App& command = *app.add_subcommand(name, about);
  command.footer("Examples:\n  " + CLI::detail::join(examples, "\n  "));
  return command;
}

enum class Takes : std::uint8_t { OneFile, OneFileOrNone, AnyPaths, Tests };

void add_source_options(CLI::App& command, Takes takes, Arguments& arguments) {
  Request& request = arguments.request;
  if (takes == Takes::OneFile || takes == Takes::OneFileOrNone) {
    command.add_option("FILE", request.paths, "A source or a .cine file")
        ->required(takes == Takes::OneFile)
        ->expected(1)
        ->type_name("");
  } else if (takes == Takes::Tests) {
    command.add_option("PATH", request.paths, "Tests and folders; by default the project's folder")
        ->type_name("");
  } else {
    command
        .add_option("PATH", request.paths, "Files and folders; by default the project's sources")
        ->type_name("");
  }
  command.add_option("--stage", request.stage, "The stage for every cue sheet")->type_name("FILE");
  command
      .add_option("--project", request.project, "The project, in place of the nearest cine.yaml")
      ->type_name("FILE");
  command.add_option("-j,--jobs", request.workers.jobs, "Threads; by default one a core")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  command.add_flag("-v,--verbose", arguments.verbose,
                   "Say what is read, skipped and left unchecked");
  add_choice(command, "--color", arguments.color, {"auto", "always", "never"},
             "When to use colour");
}

void add_check(CLI::App& app, Arguments& arguments) {
  CLI::App& command = add_command(app, "check", "Find every fault in the content",
                                  {"cine check", "cine check cutscenes/intro.json",
                                   "cine check --format json --deny-warnings ."});
  add_choice(command, "--format", arguments.check.format, {"text", "short", "json"},
             "How to print the diagnostics");
  command.add_flag("--deny-warnings", arguments.check.deny_warnings, "Fail on warnings too");
  add_source_options(command, Takes::AnyPaths, arguments);
}

void add_bounds(CLI::App& app, Arguments& arguments) {
  CLI::App& command = add_command(
      app, "bounds", "Print how long each asset can play",
      {"cine bounds", "cine bounds dialogue/ferry.ron", "cine bounds cutscenes --budget 45"});
  add_choice(command, "--format", arguments.bounds.format, {"text", "json"},
             "How to print the bounds");
  command.add_option("--budget", arguments.bounds.budget, "Fail if any asset can play for longer")
      ->type_name("SECS");
  add_source_options(command, Takes::AnyPaths, arguments);
}

void add_build(CLI::App& app, Arguments& arguments) {
  CLI::App& command = add_command(app, "build", "Bake the content for the runtime",
                                  {"cine build -o game.cine", "cine build cutscenes -o baked"});
  command
      .add_option("-o,--output", arguments.build.output,
                  "A .cine file for all assets, or a folder for one file each")
      ->required()
      ->type_name("OUT");
  add_source_options(command, Takes::AnyPaths, arguments);
}

void add_play(CLI::App& app, Arguments& arguments) {
  CLI::App& command =
      add_command(app, "play", "Play one asset without a game",
                  {"cine play dialogue/ferry.ron",
                   "cine play dialogue/ferry.ron --choose 1,0 --flag has_coin=true --format jsonl",
                   "cine play game.cine --asset cutscenes/intro --frames --fps 24"});
  PlayOptions& play = arguments.play;
  const auto add_list = [&](const std::string& name, auto& values, const std::string& form,
                            const std::string& about) {
    return command.add_option(name, values, about)->type_name(form)->allow_extra_args(false);
  };
  add_choice(command, "--format", play.format, {"text", "jsonl"}, "How to print the events");
  command.add_option("--fps", play.fps, "Frames a second (60)")->type_name("N");
  command.add_flag("--frames", play.frames, "Print every frame too");
  add_list("--choose", arguments.choices, "N,N",
           "The options to take, counted from 0; then the nearest way out")
      ->delimiter(',');
  add_list("--flag", play.flags, "NAME=VALUE", "A flag at the start: true, false or a number");
  add_list("--answer", play.answers, "NAME=VALUE",
           "A flag as the next await that lists it sets it");
  add_choice(command, "--walks", arguments.walks, {"paced", "instant", "never"},
             "When walks arrive");
  command.add_option("--skip-at", play.skip_at, "Skip at this time, to the end or the next choice")
      ->type_name("SECS");
  command.add_option("--asset", play.asset, "Which asset of a .cine file")->type_name("ID");
  command
      .add_option("--rig", play.rig, "The cameras; by default the pack's or the project's only rig")
      ->type_name("FILE");
  command.add_option("--entry", play.entry, "Which way into a dialogue")->type_name("NAME");
  command.add_option("--script", play.script, "A game's Lua, to run with the file or by itself")
      ->type_name("FILE.lua");
  add_source_options(command, Takes::OneFileOrNone, arguments);
}

void add_test(CLI::App& app, Arguments& arguments) {
  CLI::App& command = add_command(app, "test", "Run the content tests in *.test.lua",
                                  {"cine test", "cine test tests/ferry.test.lua --filter purse",
                                   "cine test --format junit > report.xml"});
  add_choice(command, "--format", arguments.test.format, {"text", "junit"},
             "How to print the results");
  command.add_option("--filter", arguments.test.filter, "Only the cases with this in their name")
      ->type_name("TEXT");
  add_source_options(command, Takes::Tests, arguments);
}

void add_commands(CLI::App& app, Arguments& arguments) {
  add_check(app, arguments);
  add_bounds(app, arguments);
  add_build(app, arguments);
  add_play(app, arguments);
  add_test(app, arguments);
  add_source_options(add_command(app, "dump", "Print a checked source or a .cine file as JSON",
                                 {"cine dump game.cine"}),
                     Takes::OneFile, arguments);
  add_command(app, "explain", "Explain a rule, or list them all",
              {"cine explain", "cine explain no-way-out"})
      .add_option("RULE", arguments.rule, "A rule's name")
      ->type_name("");
}

/// An empty list is no choice at all, where CLI11 would read it as 0.
std::vector<std::uint32_t> parse_choices(const std::vector<std::string>& words) {
  std::vector<std::uint32_t> choices;
  for (const std::string& word : words) {
    if (word.empty()) continue;
    const char* end = word.data() + word.size();
    const std::from_chars_result result = std::from_chars(word.data(), end, choices.emplace_back());
    if (result.ec != std::errc{} || result.ptr != end) {
      throw Failure(Status::WrongCall,
                    "`--choose` takes the indexes of options, not `" + word + "`");
    }
  }
  return choices;
}

Status dispatch(std::string_view command, Arguments& arguments, Console& console) {
  if (arguments.verbose) enable_verbose_log();
  cine::Files files;
  arguments.request.workers.progress = &console.err;
  arguments.play.walks = arguments.walks == "paced"   ? Walks::Paced
                         : arguments.walks == "never" ? Walks::Never
                                                      : Walks::Instant;
  arguments.play.choices = parse_choices(arguments.choices);
  arguments.play.is_interactive = console.out.is_terminal() && Keyboard::is_available();
  const Context context{files, console, arguments.request};
  if (command == "check") return run_check(context, arguments.check);
  if (command == "bounds") return run_bounds(context, arguments.bounds);
  if (command == "build") return run_build(context, arguments.build);
  if (command == "play") return run_play(context, arguments.play);
  if (command == "dump") return run_dump(context);
  if (command == "test") return run_test(context, arguments.test);
  return run_explain(context, arguments.rule);
}

Status run(std::string_view command, Arguments& arguments) {
  const ColorMode color = arguments.color == "auto"    ? ColorMode::Auto
                          : arguments.color == "never" ? ColorMode::Never
                                                       : ColorMode::Always;
  Console console{{stdout, color}, {stderr, color}};
  Status status = Status::WrongCall;
  try {
    status = dispatch(command, arguments, console);
  } catch (const Failure& failure) {
    status = failure.status();
    write_error(console, failure.what());
  }
  console.out.flush();
  console.err.flush();
  return status;
}

int parse_and_run(int count, char** words) {
  CLI::App app("Checks, bounds, bakes and plays game cutscenes and dialogue.", "cine");
  Arguments arguments;
  app.set_version_flag("--version", std::string("cine ") + cine_version(), "Print the version");
  app.require_subcommand(0, 1);
  add_commands(app, arguments);
  app.footer(
      "Examples:\n  cine check                    Check the project, or this folder\n"
      "  cine bounds intro.json        How long can it play, and why?\n"
      "  cine play ferry.ron           Try a dialogue in the terminal\n"
      "  cine build -o game.cine       Bake everything into one file\n\n"
      "Exit status: 0 for success, 1 for faulty content, 2 for a wrong call.");
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(Status::WrongCall);
  }
  if (!app.get_subcommands().empty())
    return static_cast<int>(run(app.get_subcommands().front()->get_name(), arguments));
  std::cerr << app.help();
  return static_cast<int>(Status::WrongCall);
}

}  // namespace

int main(int count, char** words) {
  try {
    return parse_and_run(count, words);
  } catch (const std::bad_alloc&) {
    std::cerr << "error: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  return static_cast<int>(Status::WrongCall);
}
