#include "cli/preview/page.hpp"

#include <fmt/core.h>

#include "cli/platform/embedded.hpp"
#include "cli/report/xml_escape.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli::preview {
namespace {

/// The page's files of one type, in the order in which cli/CMakeLists.txt lists them.
std::string page_files(std::string_view extension) {
  std::string all;
  for (const auto& [path, text] : embedded_files()) {
    if (path.starts_with("preview/page/") && path.ends_with(extension)) all += text;
  }
  return all;
}

/// Each `<` is escaped, so that no text can end the element or open a comment in it.
void add_data_element(std::string_view id, std::string_view json, std::string& html) {
  html += fmt::format(R"(<script type="application/json" id="{}">)", id);
  for (std::size_t at = json.find('<'); at != kNowhere; at = json.find('<')) {
    html.append(json.substr(0, at)).append("\\u003c");
    json.remove_prefix(at + 1);
  }
  html.append(json).append("</script>\n");
}

/// Puts each part in place of its `{{name}}`. The parts must be in the template's order, and are
/// not searched for names themselves.
std::string fill_template(
    std::string_view page,
    std::initializer_list<std::pair<std::string_view, std::string_view>> parts) {
  std::string filled;
  for (const auto& [slot, part] : parts) {
    const std::size_t at = page.find(slot);
    assert(at != kNowhere);
    filled.append(page.substr(0, at)).append(part);
    page.remove_prefix(at + slot.size());
  }
  return filled.append(page);
}

}  // namespace

std::string page_html(std::string_view index, const PiecesByKey& pieces, std::string_view sidecar) {
  std::string elements;
  add_data_element("index", index, elements);
  add_data_element("engine", make_piece_of_bytes(engine_bytes())->json, elements);
  for (const auto& [key, piece] : pieces) add_data_element("piece-" + key, piece->json, elements);
  return fill_template(embedded("preview/page/page.html"),
                       {{"{{scripts from}}", sidecar.empty() ? "" : " 'self' file:"},
                        {"{{style}}", page_files(".css")},
                        {"{{revision}}", key_of(index)},
                        {"{{sidecar}}", escape_markup(sidecar)},
                        {"{{data}}", elements},
                        {"{{script}}", page_files(".js")}});
}

std::string sidecar_script(std::string_view index, const PiecesByKey& pieces,
                           const PiecesByKey& sent) {
  // The index and the pieces are sent as texts, so that the page parses them only for a new
  // revision.
  JsonWriter json(JsonWriter::Layout::OneLine);
  json.begin_object().key("revision").text(key_of(index)).key("index").text(index);
  json.key("pieces").begin_object();
  for (const auto& [key, piece] : pieces) {
    json.key(key);
    if (sent.contains(key))
      json.null();
    else
      json.text(piece->json);
  }
  return fmt::format("document.dispatchEvent(new CustomEvent(\"cine-save\", {{detail: {}}}));\n",
                     json.end_object().end_object().take());
}

}  // namespace cine::cli::preview
