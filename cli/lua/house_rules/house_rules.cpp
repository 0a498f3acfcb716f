#include "cli/lua/house_rules/house_rules.hpp"

#include "cli/lua/house_rules/asset_view.hpp"
#include "compiler/base/log.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "runtime/lua/arguments.hpp"
#include "validate/rules/pipeline.hpp"
#include "validate/rules/registry.hpp"
#include "validate/rules/settings.hpp"

namespace cine::cli {
namespace {

constexpr std::size_t kMostRules = 1000;

/// Its address is the key, in the registry, of the function that runs one rule.
constexpr char kRunnerKey = 0;

/// The argument must be a string or nil already, so that this cannot raise an error.
std::string finding_text(lua_State* state, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(state, index, &size);
  return script_message({text, size});
}

bool is_rule_name(std::string_view name) {
  return !name.empty() && name.size() <= 64 && name[0] >= 'a' && name[0] <= 'z' &&
         !name.starts_with("x-") &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == kNowhere;
}

}  // namespace

/// One Lua state, with the rules' scripts in it.
class LuaHouseRules::Interpreter {
 public:
  /// With `collects_rules`, the rules that the scripts declare are added to the owner's.
  Interpreter(LuaHouseRules& owner, bool collects_rules)
      : owner_(owner), collects_rules_(collects_rules) {
    sandbox_.hold(std::min(owner.bytes_reported_, ScriptLimits{}.memory - (1U << 20U)));
    sandbox_.print = [](std::string_view text) { log("a house rule prints: {}", text); };
    sandbox_.call([this](lua_State* state) {
      LuaSandbox::push_embedded(state, "lua/house_rules/rules.lua");
      for (const lua_CFunction function : {declare, add_finding}) {
        lua_pushlightuserdata(state, this);
        lua_pushcclosure(state, function, 1);
      }
      lua_call(state, 2, 1);
      lua_rawsetp(state, LUA_REGISTRYINDEX, &kRunnerKey);
    });
  }

  std::optional<ScriptFault> load(const SourceFile& script) { return sandbox_.run(script); }

  std::optional<ScriptFault> set_asset(const ir::Asset& asset, const read::Outline& metadata,
                                       std::string_view path, bool has_rich_text) {
    head_ = {asset.head, {}};
    collects_rules_ = false;
    const std::vector<std::string> shown =
        has_rich_text ? texts_without_tags(asset) : std::vector<std::string>{};
    return sandbox_.call([&](lua_State* state) {
      push_asset_view(state, asset, metadata, shown, path);
      places_ = luaL_ref(state, LUA_REGISTRYINDEX);
      view_ = luaL_ref(state, LUA_REGISTRYINDEX);
    });
  }

  std::optional<ScriptFault> check(const Rule& rule, Reporter& report) {
    rule_ = &rule;
    report_ = &report;
    sandbox_.renew();
    return sandbox_.call([&](lua_State* state) {
      lua_rawgetp(state, LUA_REGISTRYINDEX, &kRunnerKey);
      lua_pushlstring(state, rule.name.data(), rule.name.size());
      lua_rawgeti(state, LUA_REGISTRYINDEX, view_);
      lua_rawgeti(state, LUA_REGISTRYINDEX, places_);
      lua_call(state, 3, 0);
    });
  }

 private:
  static Interpreter& of(lua_State* state) {
    return *static_cast<Interpreter*>(lua_touserdata(state, lua_upvalueindex(1)));
  }

  static int declare(lua_State* state) {
    LuaHouseRules& owner = of(state).owner_;
    if (!of(state).collects_rules_) return 0;
    const char* name = luaL_checkstring(state, 1);
    const auto level = static_cast<Severity>(lua::check_word(state, 2, "a level", kSeverityWords));
    if (!is_rule_name(name))
      raise_in_script(state, "a rule's name is lower-case words joined by `-`, not `%s`", name);
    if (validate::find_rule(name, owner.rules_) != nullptr)
      raise_in_script(state, "there is a rule named `%s` already", name);
    if (owner.rules_.size() == kMostRules)
      raise_in_script(state, "`%s` is one rule too many", name);
    DeclaredRule& added = owner.declared_.emplace_back(
        DeclaredRule{name, finding_text(state, 3), finding_text(state, 4)});
    added.rule = {added.name, level, false, added.summary, added.explanation};
    owner.rules_.push_back(&added.rule);
    return 0;
  }

  /// Raises an error with no location, so that the calling script is blamed.
  static void raise_in_script(lua_State* state, const char* format, const char* name) {
    lua_pushfstring(state, format, name);
    lua_error(state);
  }

  static int add_finding(lua_State* state) {
    Interpreter& run = of(state);
    const std::size_t size = 1000 + finding_text(state, 2).size() + finding_text(state, 3).size() +
                             finding_text(state, 5).size();
    run.sandbox_.charge(size);
    run.sandbox_.hold(size);
    run.owner_.bytes_reported_ += size;
    const auto* place = static_cast<const Place*>(lua_touserdata(state, 1));
    Reporter::Builder finding = run.report_->at(*run.rule_, place != nullptr ? *place : run.head_,
                                                "{}", finding_text(state, 2));
    finding.help("{}", finding_text(state, 3));
    if (const auto* other = static_cast<const Place*>(lua_touserdata(state, 4)))
      finding.note(other->span, finding_text(state, 5));
    return 0;
  }

  LuaHouseRules& owner_;
  bool collects_rules_;
  LuaSandbox sandbox_;
  int view_ = LUA_NOREF;
  int places_ = LUA_NOREF;
  Place head_;
  const Rule* rule_ = nullptr;
  Reporter* report_ = nullptr;
};

LuaHouseRules::LuaHouseRules(std::vector<const SourceFile*> scripts, Diagnostics& faults)
    : scripts_(std::move(scripts)), faults_(faults) {
  Interpreter run(*this, true);
  for (const SourceFile* script : scripts_) {
    const std::optional<ScriptFault> fault = run.load(*script);
    if (!fault) continue;
    report_fault(*fault, validate::lua_error_rule(), faults_);
    is_complete_ = false;
    if (fault->is_runaway) break;
  }
  if (!is_complete_ || !rules_.empty() || scripts_.empty()) return;
  report_fault({scripts_.front(), 0, "no rule is declared; call `rule` with each"},
               validate::lua_error_rule(), faults_);
  is_complete_ = false;
}

void LuaHouseRules::check(const ir::Asset& asset, const read::Outline& metadata,
                          const validate::ProjectIndex& project, Diagnostics& findings) {
  const std::string path = project.project_path(asset.file->path);
  Reporter report(*asset.file, findings);
  std::optional<Interpreter> run;
  for (DeclaredRule& declared : declared_) {
    const Rule& rule = declared.rule;
    const Severity level =
        validate::setting_for(project.config(), path, rule).level.value_or(rule.severity);
    if (!is_complete_ || declared.is_broken || level == Severity::Off) continue;
    std::optional<ScriptFault> fault;
    if (!run) {
      run.emplace(*this, false);
      for (const SourceFile* script : scripts_) fault = fault ? fault : run->load(*script);
      if (!fault) fault = run->set_asset(asset, metadata, path, project.config()->has_rich_text);
    }
    if (!fault) fault = run->check(rule, report);
    if (!fault) continue;
    report_fault(*fault, validate::lua_error_rule(), faults_);
    faults_.back().help =
        fmt::format("the rule {} was checking {}", quoted(rule.name), quoted(path));
    declared.is_broken = true;
    run.reset();
  }
}

}  // namespace cine::cli
