#include "cli/lua/testing/test_case.hpp"

#include "cli/report/trace.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {
namespace {

using TestClock = std::chrono::steady_clock;

constexpr std::size_t kEventsKept = 8;
constexpr std::size_t kLinesKept = 200;
constexpr std::size_t kMostCases = 1000;
constexpr std::uint64_t kStepsPerEvent = 200;

/// A file with many cases may take this many times as long as one case.
constexpr int kFileTimeFactor = 8;

/// One fresh world, for one case.
class CaseRun {
 public:
  CaseRun(AssetLibrary& library, const cine_asset* rig, const ScriptLimits& limits,
          TestCoverage& coverage)
      : library_(library),
        coverage_(coverage),
        game_({}, rig, &library, limits),
        world_{game_, library} {
    game_.on_event = [this](sim::Session* session, const cine_event& event) {
      record_event(session, event);
    };
    game_.on_warning = [this](std::string_view message) {
      if (result_.warnings.size() < kLinesKept) result_.warnings.emplace(message);
    };
    game_.sandbox().print = [this](std::string_view text) {
      if (result_.printed.size() < kLinesKept) result_.printed.emplace_back(text);
    };
    game_.sandbox().call([this](lua_State* state) { open(state); });
  }

  /// Runs the file, and then the case with this number from 1, unless that is 0.
  CaseResult run(const SourceFile& file, std::size_t number) {
    const TestClock::time_point began = TestClock::now();
    try {
      game_.run(file);
      if (number > 0 || names.empty())
        game_.rethrow_failure(game_.sandbox().call([&](lua_State* state) {
          lua_rawgeti(state, LUA_REGISTRYINDEX, runner_);
          lua_pushinteger(state, static_cast<lua_Integer>(number));
          lua_call(state, 1, 0);
        }));
    } catch (const ScriptError& error) {
      result_.fault = error.fault;
    }
    result_.unresolved_ids = std::move(world_.unresolved_ids);
    result_.last_events.assign(last_events_.begin(), last_events_.end());
    result_.seconds = std::chrono::duration<double>(TestClock::now() - began).count();
    return std::move(result_);
  }

  std::vector<std::string> names;

 private:
  void open(lua_State* state) {
    open_world_table(state, world_);
    LuaSandbox::push_embedded(state, "lua/testing/testing.lua");
    lua_pushlightuserdata(state, this);
    lua_pushcclosure(state, declare, 1);
    lua_pushcfunction(state, time_to_next_event);
    push_is_known_flag(state, world_);
    lua_call(state, 3, 1);
    runner_ = luaL_ref(state, LUA_REGISTRYINDEX);
  }

  static int declare(lua_State* state) {
    auto& run = *static_cast<CaseRun*>(lua_touserdata(state, lua_upvalueindex(1)));
    const char* name = luaL_checkstring(state, 1);
    const char* fault = nullptr;
    if (name[0] == '\0' || std::strlen(name) > 300) fault = "a name has 1 to 300 bytes";
    if (!run.taken_names_.emplace(name).second) fault = "another case has this name";
    if (run.names.size() == kMostCases) fault = "a file may have 1000 cases at most";
    if (fault != nullptr) {
      lua_pushstring(state, fault);
      return lua_error(state);
    }
    run.names.emplace_back(name);
    return 0;
  }

  void record_event(const sim::Session* session, const cine_event& event) {
    game_.sandbox().charge(kStepsPerEvent);
    if (event.kind == CINE_EVENT_NODE) reached(event).nodes.emplace(session->current_node().second);
    // When an option's event comes, the player has already left the node of its choice.
    if (event.kind == CINE_EVENT_CHOICE) last_choices_[session] = session->current_node().second;
    if (event.kind == CINE_EVENT_CHOSEN)
      reached(event).options.emplace(last_choices_[session], event.as.chosen.option);
    if (!is_logged(event)) return;
    if (last_events_.size() == kEventsKept) last_events_.pop_front();
    last_events_.push_back(fmt::format("{}  {}", time_column(game_.time()),
                                       describe_event(session, event, trace::Audience::Script)));
  }

  AssetCoverage& reached(const cine_event& event) {
    return coverage_[library_.path_of(event.asset)];
  }

  AssetLibrary& library_;
  TestCoverage& coverage_;
  CaseResult result_;
  std::set<std::string> taken_names_;
  std::deque<std::string> last_events_;
  std::map<const sim::Session*, wire::NodeId> last_choices_;
  HeadlessGame game_;
  TestWorld world_;
  int runner_ = LUA_NOREF;
};

/// An unknown id is the likely cause of any failed expectation, so it is reported first.
void fail_for_unknown_id(CaseResult& result, const AssetLibrary& library) {
  std::optional<ScriptFault> fault = unknown_id_fault(result.unresolved_ids, library);
  if (!fault || (result.fault && result.fault->is_runaway)) return;
  if (result.fault) {
    fault->message += fmt::format("\nthe test then failed at {}:{}: {}", result.fault->file->path,
                                  result.fault->line, result.fault->message);
  }
  result.fault = std::move(fault);
}

std::vector<CaseResult> run_cases(const SourceFile& file, AssetLibrary& library,
                                  std::string_view filter, const ScriptLimits& limits,
                                  TestCoverage& coverage) {
  const cine_asset* rig = nullptr;
  try {
    rig = library.only_rig();
  } catch (const Failure& failure) {
    return {
        {.fault = ScriptFault{&file, 0, fmt::format("cannot load the rig: {}", failure.what())}}};
  }
  const TestClock::time_point deadline = TestClock::now() + kFileTimeFactor * limits.time;
  const bool is_all_wanted = file.path.find(filter) != kNowhere;
  CaseRun outside(library, rig, limits, coverage);
  CaseResult whole = outside.run(file, 0);
  if (outside.names.empty() && !is_all_wanted) return {};
  if (whole.fault || outside.names.empty()) return {std::move(whole)};
  std::vector<CaseResult> results;
  for (std::size_t index = 0; index < outside.names.size(); ++index) {
    if (!is_all_wanted && outside.names[index].find(filter) == kNowhere) continue;
    if (TestClock::now() > deadline) {
      const std::string left = counted(outside.names.size() - index, "case");
      results.push_back(
          {.fault = ScriptFault{&file, 0,
                                fmt::format("this file takes too long, so {} did not run", left)}});
      break;
    }
    results.push_back(CaseRun(library, rig, limits, coverage).run(file, index + 1));
    results.back().name = outside.names[index];
  }
  return results;
}

}  // namespace

std::vector<CaseResult> run_test_file(const SourceFile& file, AssetLibrary& library,
                                      std::string_view filter, const ScriptLimits& limits,
                                      TestCoverage& coverage) {
  std::vector<CaseResult> results = run_cases(file, library, filter, limits, coverage);
  for (CaseResult& result : results) fail_for_unknown_id(result, library);
  return results;
}

}  // namespace cine::cli
