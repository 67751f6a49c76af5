// A program may define these itself; see assets/optional_formats.hpp.
#include "assets/image_format.hpp"
#include "assets/xml_format.hpp"

namespace reprise::detail {

const ImageFormat* const linked_jpeg = &jpeg_reader;
const ImageFormat* const linked_webp = &webp_reader;
const ImageFormat* const linked_gif = &gif_reader;
const ImageFormat* const linked_bmp = &bmp_reader;
const ImageFormat* const linked_tga = &tga_reader;
const ImageFormat* const linked_aseprite_image = &aseprite_image_reader;
const XmlFormat* const linked_xml = &xml_reader;

} // namespace reprise::detail
