#include "compiler/base/sha256.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/strings/csv.hpp"
#include "compiler/syntax/strings/po.hpp"
#include "tests/runtime/generated.hpp"
#include "tests/translation/game.hpp"

// Reading PO and CSV files, as tools and people save them.

namespace cine::test {
namespace {

/// The lines that play in German when this is the translator's file.
Names played_from(const std::string& path, const std::string& content) {
  const TranslatedGame game(path);
  game.say("abc");
  game.write(path, content);
  CHECK(rules_of(check()) == Names{});
  return lines_in("de");
}

Finding fault_in(const std::string& path, const std::string& content) {
  const TranslatedGame game(path);
  game.say("abc");
  game.write(path, content);
  Finding finding = only_finding(check());
  CHECK(finding.file == path);
  CHECK(finding.is_error);
  return finding;
}

std::string text_read_back(syntax::StringFormat format, const std::string& content) {
  const SourceFile file = SourceFile::decode("strings", content);
  Diagnostics faults;
  const syntax::StringTable table(format, &file, faults);
  REQUIRE(faults.empty());
  REQUIRE(table.find("hi") != nullptr);
  return std::string(table.find("hi")->text);
}

}  // namespace

TEST_CASE("a PO file reads the same however it is wrapped, escaped and commented") {
  const std::string entry = GENERATE(
      as<std::string>{}, "msgctxt \"hi\"\nmsgid \"abc\"\nmsgstr \"Tür \\\"zu\\\"\"",
      "\uFEFFmsgctxt \"hi\"\r\nmsgid \"abc\"\r\nmsgstr \"Tür \\\"zu\\\"\"\r\n",
      "msgctxt \"\"\n\"h\"\n\"i\"\nmsgid \"\"\n  \"abc\"\nmsgstr \"Tür \"\n\n\"\\\"zu\\\"\"\n",
      "# fuzzy\n#, no-wrap\nmsgctxt\"hi\"\nmsgid\t\"abc\"\nmsgstr \"T\\303\\xbcr \\\"zu\\\"\" \n",
      "#~ msgctxt \"hi\"\n#~ msgid \"abc\"\n#~ msgstr \"Alt\"\n"
      "msgctxt \"hi\"\nmsgid \"abc\"\nmsgstr \"Tür \\\"zu\\\"\"\nmsgid \"Menu\"\nmsgstr "
      "\"Menü\"\n");
  CAPTURE(entry);
  CHECK(played_from("de.po", entry) == Names{"Tür \"zu\""});
}

TEST_CASE("a CSV file reads the same however a spreadsheet has saved it") {
  // The lock is the beginning of the SHA-256 of "abc", from FIPS 180-2.
  const std::string table =
      GENERATE(as<std::string>{},
               "language,id,text,file,node,lineNumber,lock,comment\nde,hi,\"Ja, "
               "\"\"so\"\"\",a,b,1,ba7816bf,",
               "\uFEFFid;text\r\nhi;\"Ja, \"\"so\"\"\"\r\n;\r\n", "id\ttext\nhi\tJa, \"so\"\n",
               "id; text\nhi; Ja, \"so\"\n",
               "sep=;\nTEXT;Notes;Id;LOCK\n\n\"Ja, \"\"so\"\"\";;hi;BA7816BF\n",
               ",,\n\"id\",\"text\",\n\"hi\",\"Ja, \"\"so\"\"\",\n,A row of notes,\n");
  CAPTURE(table);
  CHECK(played_from("de.csv", table) == Names{"Ja, \"so\""});
}

TEST_CASE("a slip in a translator's file is one error, at its place") {
  const std::string head = "msgctxt \"hi\"\nmsgid \"abc\"\n";
  CHECK(fault_in("de.po", head + "msgstr \"Er sagt \"ja\".\"\n").column == 17);
  CHECK(fault_in("de.po", head + "msgstr \"Offen\n").line == 3);
  CHECK(fault_in("de.po", head + "msgstr \"C:\\wege\"\n").marked == "\\w");
  CHECK(fault_in("de.po", head + "msgstr \"\\303\"\n").line == 3);
  CHECK(fault_in("de.po", head).message == "this entry has no `msgstr`");
  CHECK(fault_in("de.po", head + "msgstr \"a\"\n\n" + head + "msgstr \"b\"\n").line == 5);
  CHECK(fault_in("de.po", head + "msgstr \"T\xFCr\"\n").rule == "encoding");
  CHECK(fault_in("de.csv", "id,text\nhi,Ja, gern\n").marked == " gern");
  CHECK(fault_in("de.csv", "id,text\nhi,\"Ja\n").line == 2);
  CHECK(fault_in("de.csv", "id,text\nhi,Ja\nhi,Nein\n").line == 3);
  CHECK(fault_in("de.csv", "key,german\nhi,Ja\n").line == 1);
  CHECK(contains(fault_in("de.csv", "id,text\nhi,???? ??.\n").help, "UTF-8"));
  CHECK(contains(fault_in("de.csv", "id,text\nhi,#NAME?\n").message, "formula"));
}

TEST_CASE("a lock is still known after a spreadsheet has taken it for a number") {
  CHECK(short_sha256("abc") == 0xBA7816BF);
  CHECK(syntax::is_same_lock("123456", 0x00123456));
  CHECK(syntax::is_same_lock("1.23E+71", 0x12345E67));
  CHECK(syntax::is_same_lock("1,23E+71", 0x12345E67));
  CHECK_FALSE(syntax::is_same_lock("123457", 0x00123456));
  CHECK_FALSE(syntax::is_same_lock("1.23E+70", 0x12345E67));
  CHECK_FALSE(syntax::is_same_lock("ba7816be", 0xBA7816BF));
}

TEST_CASE("any text comes back from both formats as it was, and no cell is a formula",
          "[property]") {
  for (unsigned seed = 0; seed < rounds(300); ++seed) {
    Random random(seed);
    const std::string text =
        random.fill(repeated("<|'|=|-|@|+|\"|\\|,|;|\n|\t| |a|ü|＝>", 1 + random.below(6)));
    CAPTURE(text);
    CHECK(text_read_back(syntax::StringFormat::Po,
                         "msgctxt \"hi\"\nmsgid \"\"\nmsgstr " + syntax::po_string(text)) == text);
    const std::string cell = syntax::csv_cell(text, ';');
    CHECK(text_read_back(syntax::StringFormat::Csv, "text;id\n" + cell + ";hi") == text);
    const std::size_t first = cell.find_first_not_of(" \t\n", cell.starts_with('"') ? 1 : 0);
    CHECK((first == kNowhere || !contains("=+-@", cell.substr(first, 1))));
  }
}

}  // namespace cine::test
