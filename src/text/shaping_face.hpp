#pragma once

#include "text/face.hpp"

#include <memory>
#include <string>

struct hb_font_t;

namespace reprise::detail {

/// The measures of an OpenType font, and shaping, through HarfBuzz. It works in font units with its own readers of the
/// tables, so no result depends on FreeType.
class ShapingFace : public Face {
public:
    /// `file` is a plain TrueType or OpenType file, or a collection.
    ShapingFace(std::shared_ptr<const std::string> file, int index);

    Glyph glyph_of(char32_t character) const override;
    float advance(Glyph glyph) const override;
    bool has(std::u32string_view characters) const override;
    void shape(const TextRun& run, std::string_view language, std::unique_ptr<ShapingBuffer>& buffer,
               std::vector<ShapedGlyph>& glyphs) const override;

private:
    class ScriptRun;

    float in_ems(int units) const { return static_cast<float>(units) / units_per_em_; }
    bool has_parts_of(char32_t character) const;

    std::shared_ptr<const std::string> file_;
    std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font_;
    float units_per_em_;
};

} // namespace reprise::detail
