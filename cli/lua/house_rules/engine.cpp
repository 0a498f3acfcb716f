#include "cli/lua/house_rules/engine.hpp"

#include "cli/lua/definitions.hpp"
#include "cli/lua/house_rules/house_rules.hpp"

namespace cine::cli {
namespace {

class LuaEngine final : public driver::ScriptEngine {
 public:
  std::unique_ptr<driver::HouseRules> load_house_rules(std::vector<const SourceFile*> scripts,
                                                       Diagnostics& faults) const override {
    return std::make_unique<LuaHouseRules>(std::move(scripts), faults);
  }

  std::optional<driver::ScriptDefinitions> definitions_of(const SourceFile& script,
                                                          Diagnostics& faults) const override {
    if (const std::optional<ScriptFault> fault = LuaSandbox().run(script, true)) {
      report_fault(*fault, rules::kSyntax, faults);
      return {};
    }
    return find_definitions(script.text);
  }
};

}  // namespace

const driver::ScriptEngine& lua_engine() {
  static const LuaEngine engine;
  return engine;
}

}  // namespace cine::cli
