#include "compiler/locale/line_breaks.hpp"

#include <map>
#include <memory>
#include <stdexcept>
#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/ushape.h>

namespace cine::locale {
namespace {

/// An iterator is slow to make, and is for one thread.
icu::BreakIterator& line_iterator(const std::string& language) {
  thread_local std::map<std::string, std::unique_ptr<icu::BreakIterator>> iterators;
  std::unique_ptr<icu::BreakIterator>& iterator = iterators[language];
  UErrorCode status = U_ZERO_ERROR;
  if (!iterator)
    iterator.reset(icu::BreakIterator::createLineInstance(icu::Locale(language.c_str()), status));
  if (!iterator) throw std::runtime_error("ICU has no data for breaking lines");
  return *iterator;
}

}  // namespace

std::vector<Unbroken> divide_at_line_breaks(std::string_view text, const std::string& language) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer utf8(
      utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  icu::BreakIterator& breaks = line_iterator(language);
  breaks.setText(utf8.getAlias(), status);
  std::vector<Unbroken> parts;
  for (std::int32_t begin = breaks.first(); breaks.next() != icu::BreakIterator::DONE;
       begin = breaks.current())
    parts.push_back(
        {text.substr(begin, breaks.current() - begin), breaks.getRuleStatus() >= UBRK_LINE_HARD});
  return parts;
}

std::string join_arabic_letters(std::string_view text) {
  const icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
  std::u16string joined(static_cast<std::size_t>(letters.length()), u'\0');
  UErrorCode status = U_ZERO_ERROR;
  const std::int32_t length =
      u_shapeArabic(letters.getBuffer(), letters.length(), joined.data(), letters.length(),
                    U_SHAPE_LETTERS_SHAPE_TASHKEEL_ISOLATED | U_SHAPE_TASHKEEL_RESIZE, &status);
  if (U_FAILURE(status) != 0) return std::string(text);
  std::string utf8;
  return icu::UnicodeString(joined.data(), length).toUTF8String(utf8);
}

bool is_invisible(char32_t point) {
  const auto code = static_cast<UChar32>(point);
  return u_iscntrl(code) != 0 || u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

}  // namespace cine::locale
