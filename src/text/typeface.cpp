#include <reprise/text/typeface.hpp>

#include "assets/internal.hpp"
#include "text/font_format.hpp"

namespace reprise {
namespace {

const detail::FontFormat& font_reader_for(const AssetSource& source) {
    using detail::OptionalFormat;
    const std::string extension = lower_case_extension(source.path());
    if (extension == ".fonts") return require_reader(detail::linked_font_family, OptionalFormat::font_family, source);
    const bool is_bitmap_font = extension == ".fnt" || extension == ".xml" || source.bytes().starts_with("BMF") ||
                                source.text().starts_with("info ");
    if (is_bitmap_font) return require_reader(detail::linked_bitmap_font, OptionalFormat::bitmap_font, source);
    return require_reader(detail::linked_font, OptionalFormat::font, source);
}

} // namespace

const detail::FontFile& detail::file_of(const Typeface& typeface) { return *typeface.file_; }

Typeface Typeface::load(const AssetSource& source) {
    const detail::FontFormat& reader = font_reader_for(source);
    require_reader(detail::linked_bidi, detail::OptionalFormat::bidi, source);
    Typeface typeface;
    typeface.file_ = std::make_shared<detail::FontFile>(reader.read(source));
    return typeface;
}

} // namespace reprise
