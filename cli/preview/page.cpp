#include "cli/preview/page.hpp"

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

/// Without a `<`, no text can end the element or open a comment in it.
void add_data_element(std::string_view id, std::string_view json, std::string& html) {
  html += fmt::format(R"(<script type="application/json" id="{}">)", id);
  for (const char byte : json) {
    if (byte == '<') {
      html += "\\u003c";
    } else {
      html += byte;
    }
  }
  html += "</script>\n";
}

/// Puts each part in place of its `{{name}}`. They are in the form's order, and are not searched.
std::string fill_form(std::string_view form,
                      std::initializer_list<std::pair<std::string_view, std::string_view>> parts) {
  std::string filled;
  for (const auto& [slot, part] : parts) {
    const std::size_t at = form.find(slot);
    assert(at != kNowhere);
    filled.append(form.substr(0, at)).append(part);
    form.remove_prefix(at + slot.size());
  }
  return filled.append(form);
}

}  // namespace

Pieces pieces_of(std::span<const Listing> listings) {
  Pieces pieces;
  for (const Listing& listing : listings) {
    if (listing.piece) pieces.emplace(listing.piece->key, listing.piece);
    if (listing.rig) pieces.emplace(listing.rig->key, listing.rig);
  }
  return pieces;
}

std::string page_html(std::string_view index, const Pieces& pieces, std::string_view sidecar) {
  std::string data;
  add_data_element("index", index, data);
  for (const auto& [key, piece] : pieces) add_data_element("piece-" + key, piece->json, data);
  return fill_form(embedded("preview/page/page.html"),
                   {{"{{scripts from}}", sidecar.empty() ? "" : " 'self' file:"},
                    {"{{style}}", page_files(".css")},
                    {"{{revision}}", key_of({index})},
                    {"{{sidecar}}", escape_markup(sidecar)},
                    {"{{data}}", data},
                    {"{{script}}", page_files(".js")}});
}

std::string sidecar_script(std::string_view index, const Pieces& pieces) {
  // As texts, which the page need not parse until the revision is a new one.
  JsonWriter json(JsonWriter::Layout::OneLine);
  json.begin_object().key("revision").text(key_of({index})).key("index").text(index);
  json.key("pieces").begin_object();
  for (const auto& [key, piece] : pieces) json.key(key).text(piece->json);
  return fmt::format("document.dispatchEvent(new CustomEvent(\"cine-save\", {{detail: {}}}));\n",
                     json.end_object().end_object().take());
}

}  // namespace cine::cli::preview
