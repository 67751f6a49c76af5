// A program may define these itself; see assets/optional_formats.hpp.
#include "text/font_format.hpp"

namespace reprise::detail {

const FontFormat* const linked_font = &font_reader;
const FontFormat* const linked_bitmap_font = &bitmap_font_reader;
const FontFormat* const linked_font_family = &font_family_reader;
const BidiFormat* const linked_bidi = &bidi_reader;

} // namespace reprise::detail
