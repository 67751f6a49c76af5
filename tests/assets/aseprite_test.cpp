#include "support/aseprite_writer.hpp"
#include "support/files.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>

#include <gmock/gmock.h>

namespace reprise::test::ase {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Color none{0, 0, 0, 0}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255}, white{};

Pixels picture_of(const std::string& bytes) {
    const TempDir dir;
    const Assets assets;
    return assets.get(assets.open<Pixels>(dir.write("a.aseprite", bytes)));
}

std::vector<Color> still(Header header, const std::vector<std::string>& chunks) {
    return picture_of(file(header, {frame(chunks)})).colors;
}

Color blended(int mode, Color below, Color above, int opacity = 255) {
    return still({}, {layer(), layer({.blend = mode, .opacity = opacity}), row({0}, {below}), row({1}, {above})}).at(0);
}

} // namespace

TEST(Aseprite, CelsLieAtTheirPlacesAndAreCutToTheCanvas) {
    const std::string raw = cel_of_type(0, {1, {3, 0}}, word(2) + word(1) + rgba({blue, white}));
    EXPECT_THAT(still({{4, 1}}, {layer(), layer(), row({0, {-1, 0}}, {red, green}), raw}),
                ElementsAre(green, none, none, blue));
}

TEST(Aseprite, FramesLieInASquareGridAsLdtkLaysThemOut) {
    const Pixels grid = picture_of(file(
        {{2, 1}}, {frame({layer(), row({}, {red})}), frame({row({}, {green, blue})}), frame({link({0, {1, 0}}, 0)})}));
    EXPECT_EQ(grid.width, 4);
    EXPECT_THAT(grid.colors, ElementsAre(red, none, green, blue, none, red, none, none));
    EXPECT_EQ(picture_of(file({{2, 1}}, std::vector(5, frame({})))).height, 3);
}

TEST(Aseprite, GreyHasItsAlpha) {
    EXPECT_THAT(still({{2, 1}, 16}, {layer(), cel({}, {2, 1}, "\x10\xff\x80\x40")}),
                ElementsAre(Color{16, 16, 16}, Color{128, 128, 128, 64}));
}

TEST(Aseprite, TheTransparentIndexShowsOnlyOnTheBackground) {
    const Header indexed{.size = {2, 1}, .depth = 8, .transparent_index = 2};
    const std::string colors = palette(1, {{9, 8, 7, 100}, blue}), pixels = cel({}, {2, 1}, "\1\2");
    EXPECT_THAT(still(indexed, {colors, layer(), pixels}), ElementsAre(Color{9, 8, 7, 100}, none));
    EXPECT_EQ(still(indexed, {colors, layer({Layer::visible | Layer::background}), pixels}).at(1), blue);
}

TEST(Aseprite, OldPalettesCountUnlessThereIsANewOne) {
    const std::string packet = word(1) + "\1\1" + "\x3f\x15" + zeros(1), pixel = cel({}, {1, 1}, "\1");
    EXPECT_THAT(still({.depth = 8}, {chunk(0x0004, packet), layer(), pixel}), ElementsAre(Color{63, 21, 0}));
    EXPECT_THAT(still({.depth = 8}, {chunk(0x0011, packet), layer(), pixel}), ElementsAre(Color{255, 85, 0}));
    EXPECT_THAT(still({.depth = 8}, {palette(1, {blue}), chunk(0x0004, packet), layer(), pixel}), ElementsAre(blue));
}

TEST(Aseprite, APaletteChangesFromItsFrameOn) {
    const std::string first = frame({palette(1, {red}), layer(), cel({}, {1, 1}, "\1")});
    EXPECT_THAT(
        picture_of(file({.depth = 8}, {first, frame({palette(1, {green}), link({}, 0)}), frame({link({}, 1)})})).colors,
        ElementsAre(red, green, green, none));
}

TEST(Aseprite, HiddenAndReferenceLayersAreLeftOut) {
    EXPECT_THAT(
        still({{4, 1}}, {layer({0}), layer({Layer::visible | Layer::reference}), layer({0, Layer::group}),
                         layer({.type = Layer::group, .depth = 1}), layer({.depth = 2}), layer(), row({0}, {red}),
                         row({1, {1, 0}}, {red}), row({4, {2, 0}}, {red}), row({5, {3, 0}}, {green})}),
        ElementsAre(none, none, none, green));
}

TEST(Aseprite, TheOpacitiesOfLayerAndCelMultiply) {
    const std::vector<std::string> chunks{layer({.opacity = 128}), row({.opacity = 128}, {red})};
    EXPECT_EQ(still({}, chunks).at(0).a, 64);
    EXPECT_EQ(still({.flags = 0}, chunks).at(0).a, 128);
    EXPECT_EQ(blended(0, blue, red, 51), (Color{51, 0, 204}));
}

TEST(Aseprite, AGroupHasAnOpacityOnlyIfTheHeaderSaysSo) {
    const std::vector<std::string> chunks{layer({.type = Layer::group, .opacity = 100}), layer({.depth = 1}),
                                          layer({.depth = 1}), row({1}, {red}), row({2}, {green})};
    EXPECT_THAT(still({}, chunks), ElementsAre(green));
    EXPECT_THAT(still({.flags = Header::layer_opacity | Header::composed_groups}, chunks),
                ElementsAre(Color{0, 255, 0, 100}));
}

TEST(Aseprite, AZIndexMovesACelByLayersAndWinsATie) {
    const auto top = [](int first, int last) {
        return still({}, {layer(), layer(), layer(), row({.layer = 0, .z_index = first}, {red}), row({1}, {green}),
                          row({.layer = 2, .z_index = last}, {blue})})
            .at(0);
    };
    EXPECT_EQ(top(1, 0), blue);
    EXPECT_EQ(top(2, 0), red);
    EXPECT_EQ(top(0, -1), green);
}

TEST(Aseprite, EachBlendModeFollowsItsFormula) {
    const Color expected[] = {{60, 150, 220},  {47, 59, 35},    {213, 191, 225}, {171, 118, 69}, {60, 100, 40},
                              {200, 150, 220}, {255, 243, 255}, {21, 0, 6},      {94, 127, 196}, {177, 111, 84},
                              {140, 50, 180},  {166, 132, 191}, {53, 143, 213},  {200, 100, 40}, {53, 143, 213},
                              {207, 107, 47},  {255, 250, 255}, {140, 0, 0},     {255, 170, 46}};
    for (int mode = 0; mode < std::ssize(expected); ++mode) {
        const Color got = blended(mode, {200, 100, 40}, {60, 150, 220});
        EXPECT_NEAR(got.r, expected[mode].r, 1) << mode;
        EXPECT_NEAR(got.g, expected[mode].g, 1) << mode;
        EXPECT_NEAR(got.b, expected[mode].b, 1) << mode;
        EXPECT_EQ(blended(mode, none, blue), blue) << mode;
        EXPECT_EQ(blended(mode, blue, none), blue) << mode;
    }
}

TEST(Aseprite, TilesAreDrawnWithTheirFlips) {
    const std::string tiles = tileset({2, 2}, 2, rgba({white, white, white, white, red, green, blue, white}));
    const auto drawn = [&](std::uint32_t tile) {
        return still({{2, 2}}, {tiles, layer({.type = Layer::tilemap}), tile_row({0, {-2, 0}}, {1, tile})});
    };
    EXPECT_THAT(drawn(1), ElementsAre(red, green, blue, white));
    EXPECT_THAT(drawn(1 | flip_x), ElementsAre(green, red, white, blue));
    EXPECT_THAT(drawn(1 | flip_y), ElementsAre(blue, white, red, green));
    EXPECT_THAT(drawn(1 | swap_axes | flip_x), ElementsAre(blue, red, white, green));
    EXPECT_THAT(drawn(0), testing::Each(none));
    EXPECT_THAT(drawn(2), testing::Each(none));
}

TEST(Aseprite, DamageAndExcessAreRefusedWithTheCause) {
    const std::string whole = file({}, {frame({layer(), row({}, {red})})});
    const std::pair<std::string, const char*> cases[] = {
        {whole.substr(0, whole.size() - 3), "a.aseprite: the image is cut short"},
        {std::string(whole).replace(whole.size() - 6, 1, "?"), "a.aseprite: at byte 199: the pixels are damaged"},
        {file({.depth = 24}, {frame({})}), "the colour depth is 24 bits"},
        {file({}, {}), "the sprite has no frames"},
        {file({}, {frame({row({}, {red})})}), "a cel lies on layer 0, which is missing"},
        {file({}, {frame({layer(), link({}, 0)})}), "a cel is linked to frame 0, which has none"},
        {file({}, {frame({layer({.blend = 19})})}), "unknown type or blend mode"},
        {file({}, {frame({layer({.depth = 1})})}), "lies in a group that is missing"},
        {file({}, {frame({layer(), cel({}, {2, 2}, rgba({red}))})}), "the pixels are damaged"},
        {file({}, {frame({layer({.type = Layer::tilemap}), tile_row({}, {1})})}), "tileset 0 is not inside the file"},
        {file({}, {frame({layer(), cel({}, {65535, 65535}, "")})}), "the limit is 536870912"},
        {file({{16384, 16384}}, {frame({}), frame({})}), "the image is 32768 x 32768; the limit"},
    };
    for (const auto& bad : cases) EXPECT_THAT(error_of([&] { picture_of(bad.first); }), HasSubstr(bad.second));
}

} // namespace reprise::test::ase
