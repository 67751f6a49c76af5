// A program may define these itself; see assets/optional_formats.hpp.
#include "catalog/catalog.hpp"

namespace reprise::detail {

const CatalogFormat* const linked_po = &po_reader;
const CatalogFormat* const linked_csv = &csv_reader;

} // namespace reprise::detail
