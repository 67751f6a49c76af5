#include "core/internal.hpp"
#include "text/bitmap_font_file.hpp"
#include "text/font_format.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace reprise::detail {
namespace {

constexpr std::size_t max_font_pages = 256;
/// Of all pages together, and again of all glyphs.
constexpr std::size_t max_font_pixels = std::size_t{8192} * 8192;

/// How a page's pixels are meant. BMFont's own account of the channels is missing or wrong in other tools' files.
enum class PageKind : std::uint8_t { color, coverage_in_red, packed };

PageKind kind_of_page(const Pixels& page) {
    const auto all = [&](auto test) { return std::ranges::all_of(page.colors, test); };
    const bool is_coverage = all([](Color c) { return c.r == c.g && c.g == c.b; }) &&
                             (all([](Color c) { return c.a == 255; }) || all([](Color c) { return c.a == c.r; }));
    return is_coverage ? PageKind::coverage_in_red : PageKind::color;
}

Color color_of_coverage(std::uint8_t value, bool encodes_outline) {
    if (!encodes_outline) return {.a = value};
    if (value < 128) return {0, 0, 0, static_cast<std::uint8_t>(value == 127 ? 255 : 2 * value)};
    const auto grey = static_cast<std::uint8_t>(2 * value - 255);
    return {grey, grey, grey};
}

/// A file that is not Unicode has these where Unicode has controls.
char32_t from_windows_1252(int id) {
    constexpr std::u32string_view specials = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
    static_assert(specials.size() == 32);
    return id >= 0x80 && id < 0xa0 ? specials[id - 0x80] : static_cast<char32_t>(id);
}

class BitmapFace final : public Face {
public:
    BitmapFace(const AssetSource& source, const BitmapFontFile& file)
        : size_(file.size >= 1 ? file.size : file.line_height), line_height_(file.line_height), base_(file.base) {
        if (line_height_ < 1) source.fail("not a BMFont file: it has no \"common\" with a lineHeight");
        if (file.characters.empty()) source.fail("the font has no characters");
        const std::map<int, FontPage> pages = read_pages(source, file);
        glyphs_.push_back(missing_glyph_box());
        std::size_t area = 0;
        for (const BitmapFontFile::Character& character : file.characters) {
            if (file.has_other_charset && character.id > 127)
                source.fail("its characters are numbered by a code page; export the font as Unicode", character.line);
            BitmapGlyph glyph{cut_out(source, file, pages, character), character.advance};
            area += glyph.bitmap.pixels.colors.size();
            expect_within_limit(source, area);
            if (character.id == -1) {
                glyphs_[0] = std::move(glyph);
                continue;
            }
            const auto number = static_cast<Glyph>(glyphs_.size());
            by_character_[static_cast<char32_t>(character.id)] = number;
            by_character_.emplace(from_windows_1252(character.id), number);
            glyphs_.push_back(std::move(glyph));
        }
        for (const BitmapFontFile::Kerning& pair : file.kernings) {
            const Glyph left = find(static_cast<char32_t>(pair.first)),
                        right = find(static_cast<char32_t>(pair.second));
            if (left != 0 && right != 0) kernings_[{left, right}] = pair.amount;
        }
        is_pixel_art_ = std::ranges::all_of(glyphs_, [](const BitmapGlyph& glyph) {
            return std::ranges::all_of(glyph.bitmap.pixels.colors, [](Color c) { return c.a == 0 || c.a == 255; });
        });
    }

    float default_size() const override { return size_; }
    float ascent() const override { return base_ / size_; }
    float line_height() const override { return line_height_ / size_; }

    Glyph glyph_of(char32_t character) const override { return find(character); }
    float advance(Glyph glyph) const override { return glyphs_[glyph].advance / size_; }
    float kerning(Glyph left, Glyph right) const override {
        const auto found = kernings_.find({left, right});
        return found == kernings_.end() ? 0 : found->second / size_;
    }

    float raster_size(float) const override { return size_; }
    bool is_pixel_art() const override { return is_pixel_art_; }
    GlyphBitmap rasterize(Glyph glyph, float, float) const override {
        return glyph < glyphs_.size() ? glyphs_[glyph].bitmap : GlyphBitmap{};
    }

private:
    struct FontPage {
        Pixels pixels;
        PageKind kind;
    };
    struct BitmapGlyph {
        GlyphBitmap bitmap;
        float advance;
    };

    static void expect_within_limit(const AssetSource& source, std::size_t pixels) {
        if (pixels > max_font_pixels)
            source.fail(fmt::format("the font has more than the limit of {} pixels", max_font_pixels));
    }

    static std::map<int, FontPage> read_pages(const AssetSource& source, const BitmapFontFile& file) {
        if (file.pages.size() > max_font_pages)
            source.fail(fmt::format("the font has more than the limit of {} pages", max_font_pages));
        std::map<int, FontPage> pages;
        std::size_t area = 0;
        for (const BitmapFontFile::Page& page : file.pages) {
            const AssetSource image = source.sibling(page.file, "page", page.line);
            const Vec2i size = Pixels::measure(image);
            area += static_cast<std::size_t>(size.x) * size.y;
            expect_within_limit(source, area);
            Pixels pixels = Pixels::load(image);
            const PageKind kind = file.is_packed ? PageKind::packed : kind_of_page(pixels);
            if (!pages.emplace(page.id, FontPage{std::move(pixels), kind}).second)
                source.fail(fmt::format("two pages have the id {}", page.id), page.line);
        }
        return pages;
    }

    GlyphBitmap cut_out(const AssetSource& source, const BitmapFontFile& file, const std::map<int, FontPage>& pages,
                        const BitmapFontFile::Character& character) const {
        if (character.size.x == 0 || character.size.y == 0) return {};
        const auto found = pages.find(character.page);
        if (found == pages.end())
            source.fail(fmt::format("character {} is on page {}, which the font lacks", character.id, character.page),
                        character.line);
        const auto& [page, kind] = found->second;
        const Vec2i end = character.corner + character.size;
        if (end.x > page.width || end.y > page.height)
            source.fail(fmt::format("character {} lies outside its page, which is {} x {}", character.id, page.width,
                                    page.height),
                        character.line);

        // A packed font may have coloured icons, which take all channels.
        std::uint8_t Color::* channel = kind == PageKind::coverage_in_red ? &Color::r : nullptr;
        constexpr std::uint8_t Color::* by_bit[] = {&Color::b, &Color::g, &Color::r, &Color::a};
        for (int bit = 0; bit < 4 && kind == PageKind::packed; ++bit) {
            if (character.channels == 1 << bit) channel = by_bit[bit];
        }
        GlyphBitmap bitmap{{character.size.x, character.size.y}, character.offset - Vec2{0, base_}};
        for (int y = character.corner.y; y < end.y; ++y) {
            for (int x = character.corner.x; x < end.x; ++x) {
                const Color color = page.at(x, y);
                bitmap.pixels.colors.push_back(channel ? color_of_coverage(color.*channel, file.encodes_outline)
                                                       : color);
            }
        }
        return bitmap;
    }

    BitmapGlyph missing_glyph_box() const {
        const int width = std::clamp(static_cast<int>(size_ * 0.4f), 3, 256);
        const int height = std::clamp(static_cast<int>(size_ * 0.7f), 3, 256);
        GlyphBitmap box{{width, height}, Vec2(Vec2i{0, -height})};
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const bool is_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
                box.pixels.colors.push_back(is_edge ? Color{} : Color{.a = 0});
            }
        }
        return {box, static_cast<float>(width + 1)};
    }

    Glyph find(char32_t character) const {
        const auto found = by_character_.find(character);
        return found == by_character_.end() ? 0 : found->second;
    }

    float size_, line_height_, base_;
    bool is_pixel_art_ = false;
    std::vector<BitmapGlyph> glyphs_; ///< That for missing characters comes first.
    std::map<char32_t, Glyph> by_character_;
    std::map<std::pair<Glyph, Glyph>, float> kernings_;
};

FontFile read_bitmap_font(const AssetSource& source) {
    FontFile file;
    file.faces.push_back(std::make_unique<BitmapFace>(source, parse_bitmap_font(source)));
    return file;
}

} // namespace

constexpr FontFormat bitmap_font_reader{read_bitmap_font};

} // namespace reprise::detail
