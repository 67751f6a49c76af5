#include "note.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::test::images {

using namespace std::string_literals;
using testing::HasSubstr;

Pixels decoded(std::string_view bytes) {
    const TempDir dir;
    const Assets assets;
    return assets.get(assets.open<Pixels>(dir.write("a.png", bytes)));
}

TEST(Images, APngHoldsEveryPixelExactly) {
    const Pixels pixels{2, 2, {{1, 2, 3, 4}, {250, 0, 9, 0}, {0, 0, 0, 255}, {255, 128, 64, 32}}};
    const Pixels back = decoded(encode_png(pixels));
    EXPECT_EQ(back.width, 2);
    EXPECT_EQ(back.colors, pixels.colors);
    EXPECT_EQ(back.at(0, 1), pixels.colors[2]);
}

TEST(Images, BadFilesAreNamedWithTheCause) {
    const std::string png = png_of_width(3);
    const std::pair<std::string, const char*> cases[] = {
        {"", "a.png: the image file is empty"},
        {"version https://git-lfs.github.com/spec/v1", "a.png: not a PNG"},
        {png.substr(0, png.size() - 20), "a.png: the image is damaged or cut short"},
        {std::string(png).replace(16, 4, "\0\1\0\0"s), "a.png: the image is 65536 x 1; the limit is 32768"},
        {"GIF89a\0\x7f\0\x7f\0\0\0"s, "a.png: the image is 32512 x 32512; the limit"},
    };
    for (const auto& bad : cases) EXPECT_THAT(error_of([&] { decoded(bad.first); }), HasSubstr(bad.second));
}

TEST(Images, AFailedWriteNamesTheFile) {
    const TempDir dir;
    EXPECT_THAT(error_of([&] { write_png({1, 1, {Color{}}}, dir / "none/a.png"); }),
                HasSubstr("none/a.png: cannot write it: No such file"));
}

} // namespace reprise::test::images
