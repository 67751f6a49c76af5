#include "text/shaping_face.hpp"

#include "text/unicode.hpp"

#include <hb.h>

#include <algorithm>
#include <cmath>
#include <new>

namespace reprise::detail {
namespace {

/// What HarfBuzz puts in the place of an invisible character. Its own way to remove one would merge clusters.
constexpr Glyph hidden_glyph = blank_glyph - 1;
/// For each mark, HarfBuzz searches back to its letter. So a run is cut after this many, which no language needs.
constexpr int max_marks_in_a_row = 64;

struct HarfBuzzBuffer final : ShapingBuffer {
    std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer{hb_buffer_create(), &hb_buffer_destroy};
};

hb_font_t* create_harfbuzz_font(const std::string& file, int index) {
    hb_blob_t* blob =
        hb_blob_create(file.data(), static_cast<unsigned>(file.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* face = hb_face_create(blob, static_cast<unsigned>(index));
    hb_font_t* font = hb_font_create(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    hb_font_make_immutable(font);
    return font;
}

/// Common for a character that takes the script of those around it.
hb_script_t shaping_script_of(char32_t character) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    if (script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) return HB_SCRIPT_COMMON;
    // OpenType has one script for both.
    return script == HB_SCRIPT_KATAKANA ? HB_SCRIPT_HIRAGANA : script;
}

/// The script of a run's first letter, or else of the last one shortly before it.
hb_script_t first_script_of(const TextRun& run) {
    hb_script_t script = HB_SCRIPT_COMMON;
    for (std::size_t at = run.begin; at < run.end && script == HB_SCRIPT_COMMON; ++at)
        script = shaping_script_of(run.paragraph[at]);
    constexpr std::size_t reach = 32;
    for (std::size_t back = 1; back <= std::min(run.begin, reach) && script == HB_SCRIPT_COMMON; ++back)
        script = shaping_script_of(run.paragraph[run.begin - back]);
    return script;
}

/// Whether letters stand apart. In other scripts, advances of whole pixels would open gaps in a joining stroke.
bool has_separate_letters(hb_script_t script) {
    constexpr hb_script_t scripts[] = {HB_SCRIPT_COMMON,   HB_SCRIPT_LATIN,    HB_SCRIPT_GREEK,    HB_SCRIPT_CYRILLIC,
                                       HB_SCRIPT_ARMENIAN, HB_SCRIPT_GEORGIAN, HB_SCRIPT_HEBREW,   HB_SCRIPT_THAI,
                                       HB_SCRIPT_LAO,      HB_SCRIPT_HAN,      HB_SCRIPT_HIRAGANA, HB_SCRIPT_BOPOMOFO,
                                       HB_SCRIPT_HANGUL};
    return std::ranges::find(scripts, script) != std::end(scripts);
}

bool is_mark_or_invisible(char32_t character) {
    const hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || is_invisible(character);
}

float in_64ths(float pixels) { return std::round(pixels * 64) / 64; }

} // namespace

/// Shapes a run of one script.
class ShapingFace::ScriptRun {
public:
    ScriptRun(const ShapingFace& face, const TextRun& run, hb_script_t script, hb_buffer_t* buffer)
        : face_(face), run_(run), script_(script), buffer_(buffer) {}

    void shape(std::string_view language, std::vector<ShapedGlyph>& glyphs) {
        fill_buffer(language);
        hb_shape(face_.font_.get(), buffer_, nullptr, 0);
        if (!hb_buffer_allocation_successful(buffer_)) throw std::bad_alloc();
        const std::size_t first = glyphs.size();
        take_glyphs(glyphs);
        if (run_.is_right_to_left) std::ranges::reverse(std::span(glyphs).subspan(first));
    }

private:
    void fill_buffer(std::string_view language) {
        hb_buffer_clear_contents(buffer_);
        hb_buffer_set_direction(buffer_, run_.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer_, script_);
        if (!language.empty())
            hb_buffer_set_language(buffer_,
                                   hb_language_from_string(language.data(), static_cast<int>(language.size())));
        hb_buffer_set_invisible_glyph(buffer_, hidden_glyph);
        hb_buffer_add_utf32(buffer_, reinterpret_cast<const std::uint32_t*>(run_.paragraph.data()),
                            static_cast<int>(run_.paragraph.size()), static_cast<unsigned>(run_.begin),
                            static_cast<int>(run_.end - run_.begin));

        unsigned count = 0;
        hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer_, &count);
        for (hb_glyph_info_t& info : std::span(infos, count)) {
            // HarfBuzz would draw a box for a control.
            constexpr char32_t line_separator = 0x2028, paragraph_separator = 0x2029, word_joiner = 0x2060;
            const char32_t character = info.codepoint;
            const bool is_control = (character < 0xa0 && is_invisible(character)) || character == line_separator ||
                                    character == paragraph_separator;
            info.codepoint = is_control ? word_joiner : face_.stand_in_for(character);
            // In a font with no space at all, it would hide one.
            constexpr char32_t noncharacter = 0xffff;
            if (info.codepoint == U' ' && face_.glyph_of(U' ') == 0) info.codepoint = noncharacter;
        }
    }

    /// From left to right.
    void take_glyphs(std::vector<ShapedGlyph>& glyphs) {
        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer_, &count);
        hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer_, nullptr);
        const bool rounds = has_separate_letters(script_);
        if (rounds) move_offsets_into_advances(infos, {positions, count});

        // Of the last advance, which the marks that follow must make up for.
        float rounding = 0;
        for (unsigned i = 0; i < count; ++i) {
            if (infos[i].codepoint == hidden_glyph) continue;
            const hb_glyph_position_t& position = positions[i];
            ShapedGlyph glyph{infos[i].codepoint,
                              infos[i].cluster,
                              in_64ths(pixels(position.x_advance)),
                              {in_64ths(pixels(position.x_offset)), in_64ths(pixels(-position.y_offset))}};
            if (is_missing_space(glyph)) {
                glyph.glyph = blank_glyph;
                glyph.advance = std::round(face_.advance_of_missing_space(run_.paragraph[glyph.cluster]) * run_.size);
                rounding = 0;
            } else if (rounds && position.x_advance != 0) {
                // Apart, so that a letter is equally wide wherever it is not kerned.
                const hb_position_t own = hb_font_get_glyph_h_advance(face_.font_.get(), glyph.glyph);
                const float whole = std::round(pixels(own)) + std::round(pixels(position.x_advance - own));
                rounding = whole - glyph.advance;
                glyph.advance = whole;
            } else if (!run_.is_right_to_left) {
                glyph.offset.x -= rounding;
            }
            glyphs.push_back(glyph);
        }
    }

    /// HarfBuzz shares the kerning of a `kern` table between both glyphs, where it would be rounded twice.
    static void move_offsets_into_advances(const hb_glyph_info_t* infos, std::span<hb_glyph_position_t> positions) {
        hb_glyph_position_t* left = nullptr;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            if (infos[i].codepoint == hidden_glyph) continue;
            hb_glyph_position_t& right = positions[i];
            if (left && left->x_advance != 0 && right.x_advance != 0) {
                left->x_advance += right.x_offset;
                right.x_advance -= right.x_offset;
                right.x_offset = 0;
            }
            left = &right;
        }
    }

    bool is_missing_space(const ShapedGlyph& glyph) const {
        const char32_t character = run_.paragraph[glyph.cluster];
        return is_space(character) && glyph.glyph == face_.glyph_of(U' ') &&
               (character == U'\t' || face_.glyph_of(character) == 0);
    }

    float pixels(hb_position_t units) const { return face_.in_ems(units) * run_.size; }

    const ShapingFace& face_;
    const TextRun& run_;
    hb_script_t script_;
    hb_buffer_t* buffer_;
};

ShapingFace::ShapingFace(std::shared_ptr<const std::string> file, int index)
    : file_(std::move(file)), font_(create_harfbuzz_font(*file_, index), &hb_font_destroy),
      units_per_em_(static_cast<float>(hb_face_get_upem(hb_font_get_face(font_.get())))) {}

Glyph ShapingFace::glyph_of(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) ? glyph : 0;
}

float ShapingFace::advance(Glyph glyph) const { return in_ems(hb_font_get_glyph_h_advance(font_.get(), glyph)); }

bool ShapingFace::has_parts_of(char32_t character) const {
    hb_codepoint_t base = 0, mark = 0;
    return Face::has({&character, 1}) ||
           (hb_unicode_decompose(hb_unicode_funcs_get_default(), character, &base, &mark) && has_parts_of(base) &&
            (mark == 0 || glyph_of(mark) != 0));
}

// HarfBuzz takes a letter and its accents apart or puts them together, as the font needs.
bool ShapingFace::has(std::u32string_view characters) const {
    for (std::size_t at = 0; at < characters.size(); ++at) {
        char32_t character = characters[at];
        hb_codepoint_t composed = 0;
        while (at + 1 < characters.size() &&
               hb_unicode_compose(hb_unicode_funcs_get_default(), character, characters[at + 1], &composed)) {
            character = composed;
            ++at;
        }
        if (!has_parts_of(character)) return false;
    }
    return true;
}

void ShapingFace::shape(const TextRun& run, std::string_view language, std::unique_ptr<ShapingBuffer>& buffer,
                        std::vector<ShapedGlyph>& glyphs) const {
    if (!buffer) buffer = std::make_unique<HarfBuzzBuffer>();
    hb_buffer_t* const scratch = static_cast<HarfBuzzBuffer&>(*buffer).buffer.get();
    TextRun part = run;
    hb_script_t script = first_script_of(run);
    int marks_in_a_row = 0;
    for (std::size_t at = run.begin; at < run.end; ++at) {
        const bool starts_grapheme = run.grapheme_starts.empty() || run.grapheme_starts[at];
        hb_script_t own = starts_grapheme ? shaping_script_of(run.paragraph[at]) : script;
        if (own == HB_SCRIPT_COMMON) own = script;
        marks_in_a_row = is_mark_or_invisible(run.paragraph[at]) ? marks_in_a_row + 1 : 0;
        if (own == script && marks_in_a_row <= max_marks_in_a_row) continue;
        marks_in_a_row = 0;
        part.end = at;
        ScriptRun(*this, part, script, scratch).shape(language, glyphs);
        part.begin = at;
        script = own;
    }
    part.end = run.end;
    ScriptRun(*this, part, script, scratch).shape(language, glyphs);
}

} // namespace reprise::detail
