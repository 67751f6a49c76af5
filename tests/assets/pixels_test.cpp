#include "note.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace reprise::test::images {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Color none{0, 0, 0, 0}, black{0, 0, 0}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255}, white{};

/// Also checks that `measure` agrees.
struct Measured {
    Pixels pixels;

    static Measured load(const AssetSource& source) {
        Pixels pixels = Pixels::load(source);
        EXPECT_EQ(Pixels::measure(source), (Vec2i{pixels.width, pixels.height}));
        return {std::move(pixels)};
    }
};

/// Whatever its format, the file is named as a PNG.
Pixels decoded(std::string_view bytes) {
    const TempDir dir;
    const Assets assets;
    return assets.get(assets.open<Measured>(dir.write("a.png", bytes))).pixels;
}

/// 32 x 16, with a red, a green, a blue and a white quarter.
Pixels quarters() {
    Pixels pixels{32, 16};
    for (int y = 0; y < 16; ++y)
        for (int x = 0; x < 32; ++x) pixels.colors.push_back(y < 8 ? (x < 16 ? red : green) : (x < 16 ? blue : white));
    return pixels;
}

std::string converted(const Pixels& pixels, const std::string& name, std::vector<std::string> options) {
    const TempDir dir;
    options.insert(options.begin(), {"ffmpeg", "-v", "error", "-loop", "1", "-i",
                                     dir.write("in.png", encode_png(pixels)), "-frames", "1"});
    options.push_back(dir / name);
    EXPECT_EQ(run(options).err, "");
    return read_text(dir / name);
}

/// The colours of the four corners, row by row, as letters.
std::string corners_of(const Pixels& pixels) {
    std::string letters;
    for (const int y : {0, pixels.height - 1}) {
        for (const int x : {0, pixels.width - 1}) {
            const Color color = pixels.at(x, y);
            letters += "?BG?R??W"[(color.r > 127) * 4 + (color.g > 127) * 2 + (color.b > 127)];
        }
    }
    return letters;
}

/// Little-endian numbers of `bytes` each.
std::string numbers(int bytes, std::initializer_list<std::int64_t> values) {
    std::string text;
    for (const std::int64_t value : values)
        for (int index = 0; index < bytes; ++index) text += static_cast<char>(value >> (8 * index));
    return text;
}

/// `between` lies between the header and the pixels.
std::string bmp(Vec2i size, int bits, int compression, const std::string& between, const std::string& pixels) {
    return "BM" + numbers(4, {0, 0, 54 + std::ssize(between), 40, size.x, size.y}) + numbers(2, {1, bits}) +
           numbers(4, {compression, 0, 0, 0, 0, 0}) + between + pixels;
}

TEST(Images, APngHoldsEveryPixelExactly) {
    const Pixels pixels{2, 2, {{1, 2, 3, 4}, {250, 0, 9, 0}, {0, 0, 0, 255}, {255, 128, 64, 32}}};
    const Pixels back = decoded(encode_png(pixels));
    EXPECT_EQ(back.width, 2);
    EXPECT_EQ(back.colors, pixels.colors);
    EXPECT_EQ(back.at(0, 1), pixels.colors[2]);
}

TEST(Images, APngLoadsWhateverItsMetadata) {
    const std::string broken_profile = "\0\0\0\3iCCPbad\0\0\0\0"s;
    EXPECT_THAT(decoded(png_of_width(2).insert(33, broken_profile)).colors, ElementsAre(red, red));
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const auto big = [](std::int64_t number) {
        const std::string bytes = numbers(4, {number});
        return std::string(bytes.rbegin(), bytes.rend());
    };
    std::uint32_t crc = ~0u;
    for (const unsigned char byte : type + data) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return big(std::ssize(data)) + type + data + big(~crc);
}

/// 2 x 1, with 8 bits to a channel and its rows not compressed.
std::string png_of(char color_type, const std::string& chunks, const std::string& rows, char interlace = 0) {
    const std::string stored = "\x78\1\1" + numbers(2, {std::ssize(rows), ~std::ssize(rows)}) + rows + "sum.";
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", "\0\0\0\2\0\0\0\1\x08"s + color_type + "\0\0"s + interlace) +
           chunks + png_chunk("IDAT", stored) + png_chunk("IEND", "");
}

TEST(Images, APngLoadsWithTransparencyThatDoesNotFitIt) {
    const std::string palette = png_chunk("PLTE", "\xff\0\0\0\0\0"s);
    const std::string too_long = png_chunk("tRNS", "\xff" + std::string(255, '\0'));
    EXPECT_THAT(decoded(png_of(3, palette + too_long, "\0\0\1"s)).colors, ElementsAre(red, none));
    const std::string black_key = png_chunk("tRNS", std::string(6, '\0'));
    EXPECT_THAT(decoded(png_of(6, black_key, "\0\xff\0\0\xff\0\0\0\xff"s)).colors, ElementsAre(red, black));
    EXPECT_THAT(decoded(png_of(2, black_key, "\0\xff\0\0\0\0\0"s)).colors, ElementsAre(red, none));
}

TEST(Images, APngLoadsWithSurplusRowsButNotWithTooFew) {
    for (const std::size_t surplus : {1, 5000}) {
        const std::string more(surplus, 'x');
        EXPECT_THAT(decoded(png_of(0, "", "\0\xff\0"s + more)).colors, ElementsAre(white, black));
        EXPECT_THAT(decoded(png_of(0, "", "\0\xff\0\0"s + more, 1)).colors, ElementsAre(white, black));
    }
    EXPECT_THAT(error_of([] { decoded(png_of(0, "", "\0\xff"s)); }), HasSubstr("damaged"));
}

TEST(Images, LosslessFormatsLoadExactlyWithPaddingAndAreRefusedWhenCutShort) {
    const std::pair<const char*, std::vector<std::string>> kinds[] = {
        {"a.png", {"-pix_fmt", "rgb24", "-flags", "+ildct"}},
        {"a.bmp", {"-pix_fmt", "bgr24"}},
        {"a.bmp", {"-pix_fmt", "bgra"}},
        {"a.bmp", {"-pix_fmt", "rgb565le"}},
        {"a.bmp", {"-pix_fmt", "rgb555le"}},
        {"a.tga", {"-pix_fmt", "bgra"}},
        {"a.tga", {"-pix_fmt", "bgr24", "-rle", "0"}},
        {"a.gif", {"-filter_complex", "split[a][b];[a]trim=end_frame=1,palettegen[p];[b][p]paletteuse"}},
        {"a.webp", {"-lossless", "1", "-pix_fmt", "bgra"}}};
    for (const auto& [name, options] : kinds) {
        SCOPED_TRACE(name + (" " + options[1]));
        const std::string file = converted(quarters(), name, options);
        EXPECT_EQ(decoded(file).colors, quarters().colors);
        EXPECT_EQ(decoded(file + "padding, and more of it").colors, quarters().colors);
        EXPECT_THAT(error_of([&] { decoded(file.substr(0, file.size() / 2)); }), HasSubstr("cut short"));
    }
}

TEST(Images, AWebpHasItsAlphaAndShowsItsFirstFrame) {
    Pixels faded = quarters();
    faded.at(5, 5).a = 100;
    const Pixels lossy = decoded(converted(faded, "a.webp", {"-pix_fmt", "yuva420p"}));
    EXPECT_EQ(corners_of(lossy), "RGBW");
    EXPECT_EQ(lossy.at(5, 5).a, 100);
    const std::string animated = converted(
        quarters(), "a.webp", {"-frames", "2", "-vf", "hflip=enable='n'", "-c:v", "libwebp", "-lossless", "1"});
    ASSERT_THAT(animated, HasSubstr("ANMF"));
    EXPECT_EQ(corners_of(decoded(animated)), "RGBW");
}

TEST(Images, AJpegIsTurnedAsItsExifSays) {
    const std::string jpeg = converted(quarters(), "a.jpg", {});
    const char* corners[] = {"RGBW", "RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB", "RGBW"};
    for (char orientation = 0; orientation <= 9; ++orientation) {
        const std::string little = "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + std::string(7, '\0');
        const std::string big = "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation + std::string(6, '\0');
        for (const std::string& tiff : {little, big}) {
            // After another APP1 segment, and padding.
            const std::string segments = "\xff\xe1\0\5XMP\0\0\xff\xff\xe1\0\x22"s + "Exif\0\0"s + tiff;
            const Pixels pixels = decoded(std::string(jpeg).insert(2, segments));
            EXPECT_EQ(corners_of(pixels), corners[+orientation]) << +orientation;
            EXPECT_EQ(pixels.width, orientation >= 5 && orientation <= 8 ? 16 : 32);
        }
    }
    EXPECT_THAT(error_of([&] { decoded(jpeg.substr(0, jpeg.size() - 12)); }), HasSubstr("cut short"));
}

TEST(Images, APngAndAWebpAreTurnedAsTheirExifSays) {
    const std::string turned_right = "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6"s + std::string(7, '\0');
    const std::string png = encode_png(quarters());
    const std::string webp_picture = converted(quarters(), "a.webp", {"-lossless", "1", "-pix_fmt", "bgra"}).substr(12);
    for (const std::string& exif : {turned_right, "Exif\0\0"s + turned_right}) {
        std::string chunks = "WEBPVP8X" + numbers(4, {10, 8}) + numbers(3, {31, 15});
        chunks.append(webp_picture).append("EXIF").append(numbers(4, {std::ssize(exif)})).append(exif);
        for (const std::string& file : {std::string(png).insert(33, png_chunk("eXIf", exif)),
                                        std::string(png).insert(png.size() - 12, png_chunk("eXIf", exif)),
                                        "RIFF" + numbers(4, {std::ssize(chunks)}) + chunks}) {
            EXPECT_EQ(corners_of(decoded(file)), "BRWG");
            EXPECT_EQ(decoded(file).width, 16);
        }
    }
    EXPECT_EQ(corners_of(decoded(std::string(png).insert(33, png_chunk("eXIf", "nonsense")))), "RGBW");
}

TEST(Images, ABmpMayHaveRunsMasksAndGaps) {
    const std::string palette = numbers(4, {0, 0xff0000, 0x00ff00, 0x0000ff});
    const std::string rle8 = numbers(1, {0, 3, 1, 2, 3, 0, 1, 1, 0, 0, 0, 2, 1, 0, 2, 3, 0, 1});
    EXPECT_THAT(decoded(bmp({4, 2}, 8, 1, palette, rle8)).colors,
                ElementsAre(black, blue, blue, black, red, green, blue, red));
    EXPECT_THAT(decoded(bmp({6, 1}, 4, 2, palette, numbers(1, {3, 0x12, 0, 3, 0x32, 0x30, 0, 1}))).colors,
                ElementsAre(red, green, red, blue, green, blue));
    EXPECT_THAT(decoded(bmp({2, 1}, 1, 0, palette, "\x40")).colors, ElementsAre(black, red));
    EXPECT_THAT(decoded(bmp({1, -2}, 32, 0, "a gap", numbers(4, {0xff0000, 0xff}))).colors, ElementsAre(red, blue));
    EXPECT_THAT(decoded(bmp({1, 1}, 16, 6, numbers(4, {0xf, 0xf0, 0xf00, 0xf000}), numbers(2, {0x8f01}))).colors,
                ElementsAre(Color{17, 0, 255, 136}));
}

TEST(Images, ATgaMayStartInAnyCornerAndHaveAnAlphaBitOrAPalette) {
    const auto tga = [](int descriptor) {
        return numbers(1, {2, 0, 2, 0, 0, 0, 0, 0}) + numbers(2, {0, 0, 2, 2}) + numbers(1, {16, descriptor}) + "id" +
               numbers(2, {0xfc00, 0x83e0, 0x801f, 0});
    };
    EXPECT_THAT(decoded(tga(0x20)).colors, ElementsAre(red, green, blue, black));
    EXPECT_THAT(decoded(tga(0x21)).colors, ElementsAre(red, green, blue, none));
    EXPECT_THAT(decoded(tga(0x31)).colors, ElementsAre(green, red, none, blue));
    EXPECT_THAT(decoded(tga(0x01)).colors, ElementsAre(blue, none, red, green));
    EXPECT_THAT(decoded(tga(0x11)).colors, ElementsAre(none, blue, green, red));
    const std::string from_five = numbers(1, {0, 1, 9, 5, 0, 2, 0, 24}) + numbers(2, {0, 0, 3, 1, 8}) +
                                  numbers(3, {0xff0000, 0xff}) + numbers(1, {0x81, 6, 0, 5});
    EXPECT_THAT(decoded(from_five).colors, ElementsAre(blue, blue, red));
}

TEST(Images, AGifsFirstFrameLiesInItsPlaceOnATransparentCanvas) {
    // The background colour is red, and the frame is one pixel of the other colour.
    const std::string gif = "GIF89a" + numbers(2, {3, 1}) + numbers(1, {0x80, 1, 0, 0, 0, 255, 255, 0, 0}) + "," +
                            numbers(2, {1, 0, 1, 1}) + numbers(1, {0, 2, 2, 0x44, 1, 0}) + ";";
    EXPECT_THAT(decoded(gif).colors, ElementsAre(none, blue, none));
}

TEST(Images, BadFilesAreNamedWithTheCause) {
    const std::string png = png_of_width(3);
    const std::pair<std::string, const char*> cases[] = {
        {"", "a.png: the image file is empty"},
        {"version https://git-lfs.github.com/spec/v1", "a.png: not a PNG"},
        {png.substr(0, png.size() - 20), "a.png: the image is cut short"},
        {std::string(png).replace(45, 1, "?"), "a.png: the image is damaged: invalid CRC"},
        {png_of_width(65536), "a.png: the image is 65536 x 1; the limit is 32768"},
        {png.substr(0, 20), "a.png: the image is cut short"},
        {bmp({32512, 32512}, 24, 0, "", ""), "a.png: the image is 32512 x 32512; the limit"},
        {bmp({1, 1}, 24, 4, "", ""), "a.png: a BMP of 24 bits a pixel and compression 4 cannot be read"},
        {"\xff\xd8\xff\xc3\0\2"s, "a.png: the JPEG is damaged, or of a rare kind"},
        {"\0\0\2\0\0\0\0\0\0\0\0\0\x40\0\1\0\x20\0"s + std::string(200, 'x'), "a.png: the image is cut short"},
        {"GIF89a\0\x7f\0\x7f\0\0\0,\0\0\0\0\1\0\1\0\0\2"s, "a.png: the image is 32512 x 32512; the limit"},
    };
    for (const auto& bad : cases) EXPECT_THAT(error_of([&] { decoded(bad.first); }), HasSubstr(bad.second));
}

TEST(Images, AFailedWriteNamesTheFile) {
    const TempDir dir;
    EXPECT_THAT(error_of([&] { write_png({1, 1, {Color{}}}, dir / "none/a.png"); }),
                HasSubstr("none/a.png: cannot write it: No such file"));
}

} // namespace reprise::test::images
