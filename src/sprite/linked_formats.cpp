// A program may define these itself; see assets/optional_formats.hpp.
#include "sprite/sheet_builder.hpp"

namespace reprise::detail {

const SheetFormat* const linked_aseprite_sheet = &aseprite_sheet_reader;
const AtlasFormat* const linked_json_atlas = &json_atlas_reader;
const AtlasFormat* const linked_xml_atlas = &xml_atlas_reader;

} // namespace reprise::detail
