#include "cli/export/strings/merge.hpp"
#include "compiler/base/printable.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/strings/po.hpp"

namespace cine::cli {
namespace {

using syntax::po_string;

// cine writes the comments that begin with these, and leaves all others alone.
constexpr std::string_view kSpeakerComment = "#. Speaker: ";
constexpr std::string_view kKindComment = "#. Kind: ";
constexpr std::string_view kTagsComment = "#. Tags: ";
constexpr std::string_view kPlaceComment = "#:";

/// The lines of an old entry, sorted by what they are for and without any `#~`.
struct PoLines {
  std::string comments;
  std::string flags;
  std::string previous;  ///< The `#|` lines, which give what a fuzzy entry was made from.
  std::string source;    ///< The `msgctxt` and the `msgid`.
  std::string text;
};

bool is_cines_comment(std::string_view line) {
  return line.starts_with(kSpeakerComment) || line.starts_with(kKindComment) ||
         line.starts_with(kTagsComment) || line.starts_with(kPlaceComment);
}

PoLines lines_of(std::string_view entry) {
  PoLines lines;
  while (!entry.empty()) {
    std::string line(trim(take_until(entry, '\n')));
    if (line.starts_with("#~|")) line.erase(1, 1);
    if (line.starts_with("#~")) line = std::string(trim(std::string_view(line).substr(2)));
    if (line.empty() || is_cines_comment(line)) continue;
    std::string* part =
        lines.text.empty() && !line.starts_with("msgstr") ? &lines.source : &lines.text;
    if (line.starts_with('#')) part = &lines.comments;
    if (line.starts_with("#,")) part = &lines.flags;
    if (line.starts_with("#|")) part = &lines.previous;
    part->append(line).push_back('\n');
  }
  return lines;
}

std::string cines_comments(const ProjectString& string) {
  static constexpr auto kKinds = wire::spellings("", "", "prompt", "option", "speaker's name");
  std::string comments;
  const auto add = [&](std::string_view prefix, std::string_view text) {
    if (!text.empty()) comments += fmt::format("{}{}\n", prefix, printable(text));
  };
  add(kSpeakerComment, string.speaker);
  add(kKindComment, kKinds.at(static_cast<std::size_t>(string.source->kind)));
  add(kTagsComment, string.tags);
  add(kPlaceComment, fmt::format(" {}:{}", string.file, string.line));
  return comments;
}

std::string live_entry(const MergedEntry& entry, PoLines lines) {
  const read::SourceString& string = *entry.string->source;
  const syntax::StringEntry* old = entry.old;
  if ((entry.is_stale && !old->needs_review) || entry.is_doubtful) {
    lines.flags = "#, fuzzy" + (lines.flags.empty() ? "\n" : lines.flags.substr(1));
    lines.previous.clear();
  }
  if (entry.is_stale && lines.previous.empty())
    lines.previous = fmt::format("#| msgid {}\n", po_string(old->source));
  if (old == nullptr || old->key != string.key || old->source != string.text)
    lines.source =
        fmt::format("msgctxt {}\nmsgid {}\n", po_string(string.key), po_string(string.text));
  if (old == nullptr) lines.text = "msgstr \"\"\n";
  return lines.comments + cines_comments(*entry.string) + lines.flags + lines.previous +
         lines.source + lines.text;
}

/// Returns empty text for an entry that has no translation and no comment, which drops it.
std::string obsolete_entry(const syntax::StringEntry& old, const PoLines& lines) {
  if (old.text.empty() && lines.comments.empty()) return {};
  std::string entry = lines.comments + lines.flags;
  for (std::string_view rest = lines.previous; !rest.empty();)
    entry += fmt::format("#~{}\n", take_until(rest, '\n').substr(1));
  const std::string keywords = lines.source + lines.text;
  for (std::string_view rest = keywords; !rest.empty();)
    entry += fmt::format("#~ {}\n", take_until(rest, '\n'));
  return entry;
}

std::string new_header(std::string_view language) {
  std::string header = "msgid \"\"\nmsgstr \"\"\n";
  const std::string language_field = fmt::format("Language: {}", language);
  for (const std::string_view field :
       {"Project-Id-Version: ", "PO-Revision-Date: ", "Last-Translator: ", "Language-Team: ",
        language_field.c_str(), "MIME-Version: 1.0", "Content-Type: text/plain; charset=UTF-8",
        "Content-Transfer-Encoding: 8bit"})
    header += po_string(fmt::format("{}\n", field)) + '\n';
  return header;
}

bool is_header(const syntax::StringEntry& entry) {
  return entry.key.empty() && entry.source.empty() && entry.text_span.size() > 0;
}

/// The file has been read as UTF-8 whatever it declares, and is written so.
std::string with_utf8_charset(std::string header) {
  constexpr std::string_view kField = "charset=";
  const std::size_t field = header.find(kField);
  if (field == kNowhere) return header;
  const std::size_t name = field + kField.size();
  const std::size_t size = header.find_first_of("\\\"", name) - name;
  return same_word(header.substr(name, size), "UTF-8") ? header
                                                       : header.replace(name, size, "UTF-8");
}

std::string entry_text(const MergedEntry& entry, const syntax::StringTable& table) {
  std::string old(entry.old != nullptr ? table.file()->spelling(entry.old->span) : "");
  if (entry.string != nullptr) return live_entry(entry, lines_of(old));
  if (!entry.old->key.empty() && !entry.old->is_obsolete)
    return obsolete_entry(*entry.old, lines_of(old));
  std::erase(old, '\r');
  return (is_header(*entry.old) ? with_utf8_charset(old) : old) + '\n';
}

}  // namespace

std::string po_text(std::span<const MergedEntry> entries, const syntax::StringTable& table,
                    std::string_view language) {
  std::string text = std::ranges::any_of(table.entries(), is_header) ? "" : new_header(language);
  for (const MergedEntry& entry : entries) {
    const std::string lines = entry_text(entry, table);
    if (!text.empty() && !lines.empty()) text += '\n';
    text += lines;
  }
  if (table.file() == nullptr || table.file()->text.find("\r\n") == kNowhere) return text;
  std::string with_crlf;
  for (std::string_view rest = text; !rest.empty();)
    with_crlf.append(take_until(rest, '\n')).append("\r\n");
  return with_crlf;
}

}  // namespace cine::cli
