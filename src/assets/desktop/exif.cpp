#include "assets/image_format.hpp"
#include "assets/internal.hpp"
#include "core/internal.hpp"

#include <libexif/exif-data.h>

namespace reprise {

int detail::exif_orientation(std::string_view exif) {
    constexpr std::string_view prefix{"Exif\0\0", 6};
    // libexif needs the prefix, and reads no more than fits a JPEG's segment.
    const std::string block = std::string(exif.starts_with("Exif") ? "" : prefix).append(exif.substr(0, 1 << 16));
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(unsigned_bytes(block), static_cast<unsigned>(block.size())), exif_data_unref);
    if (!data) throw std::bad_alloc();
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < sizeof(ExifShort)) return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

} // namespace reprise
