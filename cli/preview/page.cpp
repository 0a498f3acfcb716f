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

AssetDataByKey asset_data_of(std::span<const Listing> listings) {
  AssetDataByKey assets;
  for (const Listing& listing : listings) {
    if (listing.data) assets.emplace(listing.data->key, listing.data);
    if (listing.rig) assets.emplace(listing.rig->key, listing.rig);
  }
  return assets;
}

std::string page_html(std::string_view index, const AssetDataByKey& assets,
                      std::string_view sidecar) {
  std::string elements;
  add_data_element("index", index, elements);
  for (const auto& [key, data] : assets) add_data_element("piece-" + key, data->json, elements);
  return fill_template(embedded("preview/page/page.html"),
                       {{"{{scripts from}}", sidecar.empty() ? "" : " 'self' file:"},
                        {"{{style}}", page_files(".css")},
                        {"{{revision}}", key_of({index})},
                        {"{{sidecar}}", escape_markup(sidecar)},
                        {"{{data}}", elements},
                        {"{{script}}", page_files(".js")}});
}

std::string sidecar_script(std::string_view index, const AssetDataByKey& assets) {
  // As texts, which the page need not parse until the revision is a new one.
  JsonWriter json(JsonWriter::Layout::OneLine);
  json.begin_object().key("revision").text(key_of({index})).key("index").text(index);
  json.key("pieces").begin_object();
  for (const auto& [key, data] : assets) json.key(key).text(data->json);
  return fmt::format("document.dispatchEvent(new CustomEvent(\"cine-save\", {{detail: {}}}));\n",
                     json.end_object().end_object().take());
}

}  // namespace cine::cli::preview
