#include "cli/preview/engine/frames.hpp"
#include "cli/preview/engine/rig_views.hpp"
#include "cli/preview/engine/story_values.hpp"
#include "cli/preview/engine/trail.hpp"
#include "cli/preview/engine/way_to_node.hpp"

// The WebAssembly module that the page plays with. page/engine.js is its only caller.

namespace cine::cli::preview {
namespace {

class Engine {
 public:
  char* make_room(std::size_t size) {
    request_.resize(size);
    return request_.data();
  }

  /// A request is one line of JSON, and for a pack or a set its bytes.
  const char* answer() {
    const std::size_t line_end = request_.find('\n');
    rapidjson::Document request;
    request.Parse<rapidjson::kParseFullPrecisionFlag>(request_.data(), line_end);
    JsonWriter json(JsonWriter::Layout::OneLine);
    carry_out(request, std::string_view(request_).substr(line_end + 1), json.begin_object());
    answer_ = json.end_object().take();
    return answer_.c_str();
  }

 private:
  void carry_out(const Json& request, std::string_view bytes, JsonWriter& json) {
    const std::string kind = text_of(request["kind"]);
    if (kind == "pack") library_.add_pack(text_of(request["key"]), bytes);
    if (kind == "set") library_.add_set(text_of(request["key"]), bytes);
    if (kind == "view") write_rig_view(request, library_, json);
    if (kind == "way")
      write_way_to_node(read_route(request, library_), {request["node"].GetUint()}, json);
    if (kind == "trail") trail_.emplace(read_route(request, library_), json);
    if (kind == "values")
      write_story_values(play_at(request["step"], request["time"]).session().player(), json);
    if (kind == "frames") {
      json.key("frames").begin_list();
      for (const Json& time : request["times"].GetArray())
        write_frame(play_at(request["step"], time), json);
      json.end_list();
    }
  }

  const Playthrough& play_at(const Json& step, const Json& seconds) {
    return trail_.value().at(step.GetUint(), cine_from_seconds(seconds.GetDouble()));
  }

  std::string request_;
  std::string answer_;
  Library library_;
  std::optional<Trail> trail_;
};

Engine& the_engine() {
  static Engine engine;
  return engine;
}

}  // namespace

/// Gives the memory to write a request into.
[[clang::export_name("make_room")]] char* make_room(std::size_t size) {
  return the_engine().make_room(size);
}

/// Gives the answer to that request as JSON, which is valid until the next.
[[clang::export_name("answer")]] const char* answer() {
  return the_engine().answer();
}

}  // namespace cine::cli::preview
