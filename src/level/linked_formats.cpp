// A program may define these itself; see assets/optional_formats.hpp.
#include "level/loading.hpp"

namespace reprise::detail {

const LevelFormat* const linked_tiled = &tiled_reader;
const LevelFormat* const linked_ldtk = &ldtk_reader;

} // namespace reprise::detail
