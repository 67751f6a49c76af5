// A program may define these itself; see assets/optional_formats.hpp.
#include "text/font_format.hpp"

namespace reprise::detail {

const FontFormat* const linked_font = &font_reader;

} // namespace reprise::detail
