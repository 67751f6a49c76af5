#include "assets/image_format.hpp"

namespace reprise {

/// `reprise pack --target web` has turned every image upright.
int detail::exif_orientation(std::string_view) { return 1; }

} // namespace reprise
