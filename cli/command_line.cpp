#include "cli/command_line.hpp"

#include <iostream>

#include "cine/cine.h"
#include "cli/command_builder.hpp"
#include "cli/platform/keyboard.hpp"
#include "cli/route_flags.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::cli {
namespace {

/// Newer versions of CLI11 would reflow the examples.
template <class Formatter>
void keep_footers_as_written(Formatter& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); })
    formatter.enable_footer_formatting(false);
}

/// CLI11 repeats arguments, which may be the names of files, as they were given.
std::string describe_wrong_call(const CLI::App* /*app*/, const CLI::Error& error) {
  return escape_log_commands(printable(error.what())) + "\nRun with --help for more information.\n";
}

/// Each command's options are shared with its runner, which outlives the parser.
class CommandLine {
 public:
  explicit CommandLine(std::string_view first_argument) {
    app_.set_version_flag("--version",
                          fmt::format("cine {} (Unicode {})", cine_version(), unicode_version()),
                          "Print the version");
    app_.require_subcommand(0, 1);
    app_.failure_message(describe_wrong_call);
    keep_footers_as_written(*app_.get_formatter());
    app_.footer(
        "Examples:\n  cine init my_game             Start a project\n"
        "  cine check                    Check the project, or this folder\n"
        "  cine bounds intro.json        How long can it play, and why?\n"
        "  cine play ferry.ron           Try a dialogue in the terminal\n"
        "  cine build -o game.cine       Bake everything into one file\n\n"
        "@FILE stands for the arguments in that file, one a line.\n"
        "Exit status: 0 for success, 1 for faulty content, 2 for a wrong call.");
    // Declaring every command takes longer than checking a file does.
    if (first_argument == "check") {
      add_check();
    } else if (first_argument == "build") {
      add_build();
    } else {
      add_all();
    }
  }

  Invocation parse(StringList arguments) {
    std::ranges::reverse(arguments);
    Status status = Status::WrongCall;
    try {
      app_.parse(arguments);
      if (!call_.run) std::cerr << app_.help();
    } catch (const CLI::ParseError& error) {
      if (app_.exit(error) == 0) status = Status::Success;
      call_ = {};
    }
    if (!call_.run) call_.run = [status](const Context& /*context*/) { return status; };
    return std::move(call_);
  }

 private:
  void add_all() {
    add_check();
    add_bounds();
    add_build();
    add_play();
    add_preview();
    add_test();
    add_graph();
    add_export();
    add_translation_commands();
    add_convert();
    add_dump();
    add_explain();
    add_init();
    add_schema();
    add_generate();
    add_lsp();
  }

  /// The builder is valid only until the next command is added.
  CommandBuilder add(const std::string& name, const std::string& about,
                     const StringList& examples) {
    return {app_, program_->emplace_back(CommandDescription{name, about, {}, examples}), call_};
  }

  void add_check() {
    const auto options = std::make_shared<CheckOptions>();
    CommandBuilder command = add("check", "Find every fault in the content",
                                 {"cine check", "cine check cutscenes/intro.json",
                                  "cine check --format sarif --deny-warnings > cine.sarif"});
    command.choice("--format", options->format,
                   {"text", "short", "json", "sarif", "github", "gitlab", "junit"},
                   "How to print the diagnostics");
    command.flag("--deny-warnings", options->deny_warnings, "Fail on warnings too");
    command.flag("--fix", options->fixes, "Apply the fixes that are certain, and check again");
    command.flag("--diff", options->shows_diff, "Print those fixes as a patch, and change nothing");
    command.flag("--watch", options->watches, "Check again whenever a file is saved");
    command
        .list("--select", options->select, "RULE,RULE",
              "Report only these, and what stops an asset from playing")
        ->delimiter(',');
    command
        .list("--ignore", options->ignore, "RULE,RULE",
              "Leave these out, unless they stop an asset from playing")
        ->delimiter(',');
    command.option("--root", options->root, "DIR",
                   "Where paths in CI reports start; by default the repository's root");
    command.languages();
    command.sources(PathKind::AnyPaths);
    command.runs([options](const Context& context) { return run_check(context, *options); });
  }

  void add_bounds() {
    const auto options = std::make_shared<BoundsOptions>();
    CommandBuilder command =
        add("bounds", "Print how long each asset can play",
            {"cine bounds", "cine bounds dialogue/ferry.ron", "cine bounds cutscenes --budget 45"});
    command.choice("--format", options->format, {"text", "json"}, "How to print the bounds");
    command.option("--budget", options->budget, "SECS", "Fail if any asset can play for longer");
    command.language();
    command.sources(PathKind::AnyPaths);
    command.runs([options](const Context& context) { return run_bounds(context, *options); });
  }

  void add_build() {
    const auto options = std::make_shared<BuildOptions>();
    CommandBuilder command = add(
        "build", "Bake the content for the runtime",
        {"cine build -o game.cine --header game_ids.h", "cine build cutscenes -o baked --prune"});
    command
        .option("-o,--output", options->output, "OUT",
                "A .cine file for all assets, or a folder for one file each")
        ->required();
    command.option("--depfile", options->depfile, "FILE",
                   "List all that was read, for Make or Ninja");
    command.option("--depfile-target", options->depfile_target, "FILE",
                   "The depfile's target, in place of the outputs");
    command.option("--header", options->header, "FILE",
                   "Write a C header that names the assets, variables and cameras");
    command.flag("--prune", options->prunes, "Remove the folder's baked files that have no source");
    command.flag("--deny-warnings", options->deny_warnings, "Bake nothing that has warnings");
    command.languages();
    command.sources(PathKind::AnyPaths);
    command.runs([options](const Context& context) { return run_build(context, *options); });
  }

  void add_play() {
    const auto route = std::make_shared<RouteFlags>();
    PlayOptions& play = route->play;
    CommandBuilder command =
        add("play", "Play an asset or a script without a game",
            {"cine play dialogue/ferry.ron",
             "cine play ferry.ron --choose 1,0 --flag has_coin=true --format jsonl",
             "cine play game.cine --asset cutscenes/intro --frames --fps 24",
             "cine play --script game.lua"});
    command.choice("--format", play.format, {"text", "jsonl"}, "How to print the events");
    command.option("--fps", play.fps, "N", "Frames a second (60)");
    command.flag("--frames", play.frames, "Print every frame too");
    route->declare(command);
    command.option("--state", play.state, "FILE",
                   "The story's state: read if it is there, and written at the end");
    command.option("--skip-at", play.skip_at, "SECS",
                   "Skip at this time, to the end or the next choice");
    command.option("--rig", play.rig, "FILE",
                   "The cameras; by default the pack's or the project's only rig");
    command.option("--script", play.script, "FILE.lua",
                   "A game's Lua, to run with the file or by itself");
    command.sources(PathKind::OneFile);
    command.runs([route](const Context& context) {
      PlayOptions options = route->options();
      options.is_interactive = context.console.out.is_terminal() && Keyboard::is_available();
      return run_play(route->applied_to(context), options);
    });
  }

  void add_preview() {
    const auto options = std::make_shared<PreviewOptions>();
    CommandBuilder command = add(
        "preview", "Write a web page in which to watch and scrub the content",
        {"cine preview -o preview.html", "cine preview dialogue/ferry.ron -o ferry.html --watch"});
    command.option("-o,--output", options->output, "FILE.html", "The page")->required();
    command.flag("--watch", options->watches, "Keep running, and show each save in the open page");
    command.option("--rig", options->rig, "FILE", "The cameras; by default the project's only rig");
    command.languages();
    command.sources(PathKind::AnyPaths);
    command.runs([options](const Context& context) { return run_preview(context, *options); });
  }

  void add_test() {
    const auto options = std::make_shared<TestOptions>();
    CommandBuilder command = add("test", "Run the content tests in *.test.lua",
                                 {"cine test", "cine test tests/ferry.test.lua --filter purse",
                                  "cine test --format junit > report.xml"});
    command.choice("--format", options->format, {"text", "junit"}, "How to print the results");
    command.option("--filter", options->filter, "TEXT",
                   "Only the cases with this in their name or their file's path");
    command.flag("--allow-no-tests", options->allows_no_tests, "Succeed if there is no test file");
    command.language();
    command.sources(PathKind::Tests);
    command.runs([options](const Context& context) { return run_test(context, *options); });
  }

  void add_graph() {
    const auto options = std::make_shared<ConvertOptions>();
    CommandBuilder graph = add(
        "graph", "Draw a dialogue or a cutscene, with times and faults",
        {"cine graph ferry.ron | dot -Tsvg > ferry.svg", "cine graph ferry.ron --format mermaid"});
    graph.choice("--format", options->to, {"dot", "mermaid"},
                 "For Graphviz, the default, or for Mermaid");
    graph.output(options->output);
    graph.sources(PathKind::OneSource);
    graph.runs([options](const Context& context) { return run_graph(context, *options); });
  }

  void add_export() {
    const auto options = std::make_shared<ConvertOptions>();
    const auto route = std::make_shared<RouteFlags>();
    CommandBuilder lines =
        add("export", "Write subtitles, a script for recording, or a glTF animation",
            {"cine export intro.json --to srt", "cine export --to csv -o script.csv",
             "cine export intro.json --to gltf -o intro.glb"});
    lines
        .choice("--to", options->to, {"srt", "vtt", "csv", "gltf"},
                "Subtitles of one play, every line, or one play's camera and cast")
        ->required();
    lines.flag("--reading-time", options->adds_reading_time,
               "Keep each line of a dialogue up until it can be read");
    lines.option("--fps", options->fps, "N", "Keys a second, for glTF");
    lines.output(options->output);
    route->declare(lines);
    lines.sources(PathKind::AnyPaths);
    lines.runs([options, route](const Context& context) {
      return run_export(route->applied_to(context), *options, route->options());
    });
  }

  void add_translation_commands() {
    CommandBuilder tag = add("tag", "Give every string a stable key, in its source",
                             {"cine tag", "cine tag dialogue/ferry.ron"});
    tag.takes_all_languages();
    tag.sources(PathKind::SavedFiles);
    tag.runs(run_tag);

    CommandBuilder strings = add("strings", "Write or update the files for translators",
                                 {"cine strings", "cine strings --language de"});
    strings.languages();
    strings.sources(PathKind::SavedFiles);
    strings.runs(run_strings);

    const auto format = std::make_shared<std::string>("text");
    CommandBuilder status = add("status", "Count what is translated and recorded",
                                {"cine status", "cine status --format json"});
    status.choice("--format", *format, {"text", "json"}, "How to print the counts");
    status.languages();
    status.sources(PathKind::SavedFiles);
    status.runs([format](const Context& context) { return run_status(context, *format); });
  }

  void add_convert() {
    const auto options = std::make_shared<ConvertOptions>();
    CommandBuilder convert =
        add("convert", "Rewrite a source in another syntax, or make a scene of a glTF camera",
            {"cine convert ferry.ron --to yaml -o ferry.yaml",
             "cine convert flight.glb --to yaml -o flight.yaml"});
    convert.choice("--to", options->to, {"yaml", "json", "ron"}, "The syntax")->required();
    convert.output(options->output);
    convert.sources(PathKind::OneSource);
    convert.runs([options](const Context& context) { return run_convert(context, *options); });
  }

  void add_dump() {
    CommandBuilder dump =
        add("dump", "Print a checked source or a .cine file as JSON", {"cine dump game.cine"});
    dump.takes_all_languages();
    dump.sources(PathKind::OneFile);
    dump.runs(run_dump);
  }

  void add_explain() {
    const auto rule = std::make_shared<std::string>();
    CommandBuilder explain = add("explain", "Explain a rule, or list them all",
                                 {"cine explain", "cine explain no-way-out"});
    explain.option("RULE", *rule, "", "A rule's name");
    explain.project();
    explain.runs([rule](const Context& context) { return run_explain(context, *rule); });
  }

  void add_init() {
    const auto word = std::make_shared<std::string>(".");
    CommandBuilder init = add("init", "Write a small project to start from", {"cine init my_game"});
    init.option("DIR", *word, "", "Its folder; by default the current one");
    init.runs([word](const Context& context) { return run_init(context, *word); });
  }

  void add_schema() {
    const auto word = std::make_shared<std::string>();
    CommandBuilder schema = add("schema", "Print the JSON Schema of a kind of file",
                                {"cine schema dialogue", "cine schema cues --project cine.yaml"});
    schema.option("KIND", *word, "scene|cues|dialogue|rig|track|stage|project", "The kind")
        ->required();
    schema.project();
    const auto for_json = std::make_shared<bool>();
    schema.flag("--for-json", *for_json,
                "Refuse what only unquoted YAML may hold, such as a number as text");
    schema.runs([=](const Context& context) { return run_schema(context, *word, *for_json); });
  }

  void add_generate() {
    const auto word = std::make_shared<std::string>();
    CommandBuilder shell =
        add("generate", "Print the man page, or a shell's completions",
            {"cine generate bash > ~/.local/share/bash-completion/completions/cine"});
    shell.choice("WHAT", *word, {"man", "bash", "zsh", "fish"}, "Which to print")->required();
    shell.runs([word, program = program_](const Context& context) {
      context.console.out.write(*word == "man" ? man_page(*program) : completions(*program, *word));
      return Status::Success;
    });
  }

  void add_lsp() {
    const auto stdio = std::make_shared<bool>();
    CommandBuilder command = add("lsp", "Run the language server for an editor", {"cine lsp"});
    command.flag("--stdio", *stdio, "Use standard input and output, as it does anyway");
    const auto client = std::make_shared<std::int32_t>();
    command.option("--clientProcessId", *client, "PID", "Exit when this process has ended");
    command.runs([stdio, client](const Context& context) { return run_lsp(context, *client); });
  }

  CLI::App app_{"Checks, bounds, bakes and plays game cutscenes and dialogue.", "cine"};
  std::shared_ptr<ProgramDescription> program_ = std::make_shared<ProgramDescription>();
  Invocation call_;
};

}  // namespace

Invocation parse_command_line(std::vector<std::string> arguments) {
  CommandLine line(arguments.empty() ? "" : arguments.front());
  return line.parse(std::move(arguments));
}

}  // namespace cine::cli
