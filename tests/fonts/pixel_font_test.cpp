#include "fonts/shaped.hpp"
#include "text/tiny_font.hpp"

namespace reprise::test::fonts {

struct PixelOutlines : FontFolder {
    const detail::Face& open(double units_per_pixel, double stem = 1, int slant = 0) {
        folder.write("a.ttf", tiny_font::pixel_font(units_per_pixel, stem, slant));
        return *chain("a.ttf").primary().face;
    }
};

TEST_F(PixelOutlines, ArePaintedAtTheirOwnSizeWithHardEdges) {
    // The em has 1,000 units. Neither it nor a pixel need be a whole number of the other.
    const std::pair<double, float> default_sizes[] = {{125, 16}, {100, 20}, {1000.0 / 12, 12}, {96, 2000.0f / 96}};
    for (const auto& [units_per_pixel, default_size] : default_sizes) {
        SCOPED_TRACE(units_per_pixel);
        const detail::Face& face = open(units_per_pixel);
        ASSERT_TRUE(face.is_pixel_art());
        EXPECT_FLOAT_EQ(face.default_size(), default_size);
        EXPECT_FLOAT_EQ(face.raster_size(37), static_cast<float>(1000 / units_per_pixel));
        const detail::GlyphBitmap picture = face.rasterize(1, face.raster_size(37), 0.5f);
        EXPECT_EQ(drawing_of(picture.pixels), "#.. #.. #.. #.. ### ");
        EXPECT_EQ(picture.offset, (Vec2{0, -5}));
    }
}

TEST_F(PixelOutlines, AreNotSlantedOrOffAGrid) {
    EXPECT_FALSE(open(100, 1, 30).is_pixel_art());
    EXPECT_FALSE(open(100, 1.27).is_pixel_art());
    EXPECT_FALSE(open(10).is_pixel_art());
}

} // namespace reprise::test::fonts
