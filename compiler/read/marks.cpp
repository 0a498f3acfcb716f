#include "compiler/read/marks.hpp"

#include "compiler/base/quoting.hpp"

namespace cine::read {

Marks read_marks(Decoder& decoder, const Value& field) {
  Marks marks{.complete = !field.is_faulty()};
  for (std::size_t entry = 0; entry < field.entries(); ++entry) {
    const Value name = decoder.key(*field.node, entry);
    const Value point =
        decoder.value(field.node->value(entry), types::kMark, "the mark " + quoted(name.text));
    if (name) marks.points[name.text] = point ? std::optional(point.point()) : std::nullopt;
  }
  return marks;
}

}  // namespace cine::read
