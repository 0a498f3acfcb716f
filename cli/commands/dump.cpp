#include "cli/report/dump.hpp"

#include "cli/commands/playable.hpp"

namespace cine::cli {

Status run_dump(const Context& context) {
  const std::optional<LoadedPack> loaded = load_pack(context);
  if (!loaded || loaded->status != Status::Success) return Status::FaultyContent;
  JsonWriter json(JsonWriter::Layout::Indented);
  json.begin_object().key("version").number(1).key("assets").begin_list();
  for (const cine_asset* asset : loaded->pack.assets()) dump_asset(play::unwrap(asset), json);
  context.console.out.write(json.end_list().end_object().take());
  return Status::Success;
}

}  // namespace cine::cli
