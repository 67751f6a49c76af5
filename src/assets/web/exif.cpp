#include "assets/image_format.hpp"

namespace reprise {

/// `reprise pack --target web` turns an image upright if libexif would find another orientation.
int detail::exif_orientation(std::string_view exif) { return plain_exif_orientation(exif); }

} // namespace reprise
