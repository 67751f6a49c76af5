#include "note.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>
#include <stb_image_write.h>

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

TEST(Images, OtherFormatsLoadWholeAndAreRefusedWhenCutShort) {
    std::vector<Color> colors(64 * 64);
    for (int i = 0; i < 64 * 64; ++i) colors[i] = Color::rgb(i * 7919);
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
    };
    std::string files[3];
    stbi_write_bmp_to_func(append, &files[0], 64, 64, 4, colors.data());
    stbi_write_tga_to_func(append, &files[1], 64, 64, 4, colors.data());
    stbi_write_jpg_to_func(append, &files[2], 64, 64, 4, colors.data(), 90);
    EXPECT_EQ(decoded(files[0]).colors, colors);
    EXPECT_EQ(decoded(files[1]).colors, colors);
    EXPECT_EQ(decoded(files[2]).height, 64);
    for (const std::string& file : files) {
        EXPECT_THAT(error_of([&] { decoded(file.substr(0, file.size() - 100)); }), HasSubstr("cut short"));
    }
}

TEST(Images, BadFilesAreNamedWithTheCause) {
    const std::string png = png_of_width(3);
    const std::pair<std::string, const char*> cases[] = {
        {"", "a.png: the image file is empty"},
        {"version https://git-lfs.github.com/spec/v1", "a.png: not a PNG"},
        {png.substr(0, png.size() - 20), "a.png: the image is cut short"},
        {std::string(png).replace(45, 1, "?"), "a.png: the image is damaged: the chunk at byte 33"},
        {std::string(png).replace(16, 4, "\0\1\0\0"s), "a.png: the image is 65536 x 1; the limit is 32768"},
        {png.substr(0, 20), "a.png: the image is cut short"},
        {std::string(png).replace(16, 8, "\0\0\x7f\0\0\0\x7f\0"s), "a.png: the image is 32512 x 32512; the limit"},
        {"\xff\xd8\xff\xc9\0\2"s, "a.png: the JPEG is damaged, or is not"},
        {"\0\0\2\0\0\0\0\0\0\0\0\0\x40\0\1\0\x20\0"s + std::string(200, 'x'), "a.png: the image is cut short"},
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
