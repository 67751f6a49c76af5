#include "assets/internal.hpp"
#include "level/asset_folder.hpp"
#include "level/packed_data.hpp"
#include "replay/internal.hpp"
#include "support/process.hpp"
#include "text/tiny_font.hpp"

#include <reprise/text/measure.hpp>
#include <reprise/text/typeface.hpp>

namespace reprise::test::levels {
namespace {

struct PackForTarget : testing::Test {
    void SetUp() override {
        if (!detail::has_zstd()) GTEST_SKIP() << "this build has no Zstandard to convert from";
    }

    Outcome pack(const std::string& target) {
        return run({program("reprise"), "pack", asset_dir.dir.path().string(), "-o", zip, "--target", target});
    }

    /// The file that a pack for Windows has for this map, which must load as the map does.
    std::string converted(const std::string& text, const std::string& name = "map.tmx") {
        asset_dir.write(name, text);
        const Outcome outcome = pack("windows");
        EXPECT_THAT(outcome.out, HasSubstr("(1 converted)")) << outcome;
        const Assets from_pack(zip);
        const Level &before = asset_dir.level(name), &after = from_pack.get(Map{asset_id(name)});
        EXPECT_EQ(after.layers.size(), before.layers.size());
        for (std::size_t i = 0; i < before.layers.size(); ++i)
            EXPECT_EQ(after.layers.at(i).tiles, before.layers[i].tiles);
        EXPECT_EQ(detail::internals(from_pack).hash_of(name), detail::internals(asset_dir.assets()).hash_of(name));
        std::string file = open_pack(zip)->read(name);
        EXPECT_EQ(std::ranges::count(file, '\n'), std::ranges::count(text, '\n'));
        EXPECT_THAT(file, testing::Not(HasSubstr("KLUv"))) << "the mark of a Zstandard frame";
        return file;
    }

    /// What a pack has for this file, which must be the only one that is converted.
    std::string packed_form(const std::string& name, const std::string& bytes, const std::string& target) {
        asset_dir.write(name, bytes);
        const Outcome outcome = pack(target);
        EXPECT_THAT(outcome.out, HasSubstr("(1 converted)")) << outcome;
        return open_pack(zip)->read(name);
    }

    std::string made_by_ffmpeg(const std::string& source, const std::string& name) const {
        const Outcome outcome = run({"ffmpeg", "-nostdin", "-v", "error", "-f", "lavfi", "-i", source, out / name});
        EXPECT_EQ(outcome.status, 0) << outcome;
        return read_text(out / name);
    }

    AssetFolder asset_dir;
    TempDir out;
    std::string zip = (out / "pack.zip").string();
    std::string frame = zstd_frame(std::string("\1\0\0\0\0\0\0\0\2\0\0\x80\x08\0\0\0", 16));
};

/// A WOFF file of this version, with the tables of a small font.
std::string woff_of(const std::string& font, int version) {
    using tiny_font::words;
    const int count = static_cast<int>(big_endian(font, 4, 2)), start = version == 1 ? 44 + 20 * count : 48;
    std::string directory, tables;
    for (int entry = 12; entry < 12 + 16 * count; entry += 16) {
        const std::string tag = font.substr(entry, 4);
        std::string table = font.substr(big_endian(font, entry + 8, 4), big_endian(font, entry + 12, 4));
        const int size = static_cast<int>(table.size());
        if (version == 1) {
            if (const std::string smaller = packed(table, "zlib"); smaller.size() < table.size()) table = smaller;
            directory += tag + words({0, start + static_cast<int>(tables.size()), 0, static_cast<int>(table.size()), 0,
                                      size, 0, 0});
            table.resize((table.size() + 3) / 4 * 4);
        } else {
            // The flags say that a tag follows, and that the table is not transformed.
            directory += (tag == "glyf" || tag == "loca" ? '\xff' : '\x3f') + tag + static_cast<char>(size);
        }
        tables += table;
    }
    if (version == 2) {
        // Brotli's block that is not compressed, and its empty last one.
        const std::size_t block = (tables.size() - 1) << 4 | 1 << 20;
        tables = std::string{static_cast<char>(block), static_cast<char>(block >> 8), static_cast<char>(block >> 16)} +
                 tables + '\3';
    }
    const int size = (start + static_cast<int>((version == 1 ? tables : directory + tables).size()) + 3) / 4 * 4;
    int plain_size = 12 + 16 * count;
    for (int entry = 12; entry < 12 + 16 * count; entry += 16)
        plain_size += static_cast<int>(big_endian(font, entry + 12, 4) + 3) / 4 * 4;
    std::string file = (version == 1 ? "wOFF" : "wOF2") + font.substr(0, 4) + words({0, size, count, 0, 0, plain_size});
    if (version == 2) file += words({0, static_cast<int>(tables.size())});
    file += std::string(24, '\0') + directory + tables;
    file.resize(size);
    return file;
}

} // namespace

TEST_F(PackForTarget, ZstandardLayersBecomeZlibAndNothingElseChanges) {
    const std::string note = property("compression", "string", "zstd");
    std::string wrapped = packed_layer(frame, "zstd");
    wrapped.insert(wrapped.find("KLUv") + 8, "\r\n");
    const std::string file =
        converted("\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n" +
                  tmx(note + stone + wrapped + csv_layer("1,2,3,4") + "<group>" + wrapped + "</group>"));
    EXPECT_THAT(file, AllOf(HasSubstr(note), HasSubstr(csv_layer("1,2,3,4")), HasSubstr("compression='zlib'>\n  ")));
}

TEST_F(PackForTarget, ChunksAndJsonAreConvertedWhateverTheFilesName) {
    const std::string chunk = "width='2' height='2'>" + base64(frame) + "</chunk>";
    converted(tmx(stone + "<layer><data encoding='base64' compression='zstd'><chunk x='-2' " + chunk +
                      "<chunk x='32' " + chunk + "</data></layer>",
                  {2, 2}, {16, 16}, "orientation='orthogonal' infinite='1'"));
    std::filesystem::remove(asset_dir.dir / "map.tmx");

    std::string escaped = base64(frame);
    escaped.insert(escaped.find('/'), "\\");
    const std::string layer = R"("data": ")" + escaped + R"(", "compression": "zstd", "encoding": "base64")";
    converted("\xef\xbb\xbf" + json_map(layer), "map.txt");
}

TEST_F(PackForTarget, LinuxTakesAZstandardMapAsItIs) {
    const std::string map = tmx(stone + packed_layer(frame, "zstd"));
    asset_dir.write("map.tmx", map);
    ASSERT_EQ(pack("linux").status, 0);
    EXPECT_EQ(open_pack(zip)->read("map.tmx"), map);
    EXPECT_THAT(pack("amiga").err, HasSubstr(R"(there is no target "amiga"; choose linux, windows or web)"));
}

TEST_F(PackForTarget, WhatCannotBeConvertedIsRefusedAndNoPackIsWritten) {
    std::string layer = packed_layer(frame, "zstd");
    asset_dir.write("map.tmx", tmx(stone + layer.insert(layer.find("KLUv") + 8, "<!-- -->")));
    const Outcome outcome = pack("windows");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("map.tmx:2"), HasSubstr("set Tile Layer Format to zlib")));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_FALSE(std::filesystem::exists(zip));
}

TEST_F(PackForTarget, AWoffFontBecomesThePlainFontWithinIt) {
    const std::string font = tiny_font::file({{"kern", tiny_font::kern_table()}});
    for (const auto& [version, target] : {std::pair{1, "linux"}, {2, "windows"}}) {
        SCOPED_TRACE(version);
        EXPECT_TRUE(packed_form("font.ttf", woff_of(font, version), target).starts_with(font.substr(0, 6)));
        EXPECT_EQ(measure_text(Assets(zip), "ABC", {.font = Font{asset_id("font.ttf")}, .size = 100}),
                  (Vec2{170, 120}));
    }
    asset_dir.write("font.ttf", "wOF2");
    ASSERT_EQ(pack("web").status, 0);
    EXPECT_EQ(open_pack(zip)->read("font.ttf"), "wOF2") << "it loads nowhere";
}

TEST_F(PackForTarget, TheFilesInARecordingAreConvertedToo) {
    const auto version = [](const std::string& bytes) { return std::make_shared<const std::string>(bytes); };
    const std::string plain_map = tmx(stone + csv_layer("1,2,3,4"));
    detail::RecordingWriter demo{{}};
    demo.reload({1, "map.tmx", version(plain_map), version(tmx(stone + packed_layer(frame, "zstd")))});
    demo.tick(77, {.text = "a"});
    demo.reload({2, ":1/beep.mp3", version(made_by_ffmpeg("sine=d=0.1", "beep.mp3")), detail::FileBytes{}});
    demo.tick(78, {});
    demo.end(99);
    const std::string original(detail::text_of(demo.bytes()));

    const Recording played = detail::read_recording(detail::bytes_of(packed_form("demo.rec", original, "web")), "");
    EXPECT_THAT(played.checks, testing::ElementsAre(77, 78));
    EXPECT_EQ(played.frames.at(0).text, "a");
    EXPECT_EQ(played.final_hash, 99U);
    ASSERT_EQ(played.reloads.size(), 2U);
    EXPECT_EQ(*played.reloads[0].first.value(), plain_map);
    EXPECT_THAT(*played.reloads[0].bytes.value(), HasSubstr("compression='zlib'"));
    EXPECT_THAT(*played.reloads[1].first.value(), testing::StartsWith("OggS"));
    EXPECT_THAT(run({program("reprise"), "formats", "--assets", zip}).out, testing::EndsWith("Ogg, Vorbis\n"));
}

TEST_F(PackForTarget, AnImageIsTurnedForTheWebIfOnlyLibexifReadsItsOrientation) {
    using namespace std::string_literals;
    const std::string jpeg = made_by_ffmpeg("testsrc=s=32x16:r=1:d=1", "a.jpg");
    const auto turned = [&](const std::string& type_count_and_value) {
        const std::string tiff = "II*\0\x08\0\0\0\1\0\x12\1"s + type_count_and_value + std::string(7, '\0');
        return std::string(jpeg).insert(2, "\xff\xe1\0\x22"s + "Exif\0\0"s + tiff);
    };
    asset_dir.write("short.jpg", turned("\3\0\1\0\0\0\6"s));
    EXPECT_THAT(packed_form("long.jpg", turned("\4\0\1\0\0\0\6"s), "web"), testing::StartsWith("\x89PNG"));
    const Assets from_pack(zip);
    const Pixels& upright = from_pack.get(Image{asset_id("long.jpg")});
    EXPECT_EQ(upright.width, 16);
    EXPECT_EQ(upright.colors, from_pack.get(Image{asset_id("short.jpg")}).colors);
}

TEST_F(PackForTarget, ASoundIsConvertedForTheWebWhateverItsExtension) {
    const std::string aiff = made_by_ffmpeg("sine=d=0.1", "boom.aiff");
    EXPECT_THAT(packed_form("boom.aiff", aiff, "web"), testing::StartsWith("RIFF"));
}

TEST_F(PackForTarget, TheReadersThatAssetsNeedAreToldByContent) {
    const TempDir folder;
    const auto needs = [&](const std::string& name, const std::string& bytes) {
        const std::filesystem::path file = folder.write(name, bytes);
        const Outcome outcome = run({program("reprise"), "formats", "--assets", folder.path().string()});
        std::filesystem::remove(file);
        return outcome.out.substr(outcome.out.find(": ") + 2);
    };
    folder.write("a.png", made_by_ffmpeg("color=s=8x8:r=1:d=1", "a.png"));
    folder.write("a.wav", made_by_ffmpeg("sine=d=0.1", "a.wav"));
    folder.write("a.sheet", R"({"image": "a.png", "frame_size": [8, 8]})");
    folder.write("a.json", R"({"lives": 3})");
    EXPECT_EQ(needs("notes.txt", "<b>BM</b> and OggS"), "none\n");
    EXPECT_EQ(needs("misnamed.png", made_by_ffmpeg("color=s=8x8:r=1:d=1", "a.jpg")), "JPEG\n");
    EXPECT_EQ(needs("broken.gif", "GIF89a"), "GIF\n");
    EXPECT_EQ(needs("picture.dat", made_by_ffmpeg("color=s=8x8:r=1:d=1", "a.tga")), "TGA\n");
    EXPECT_EQ(needs("a.ogg", made_by_ffmpeg("sine=d=0.1", "a.opus")), "Ogg, Opus\n");
    EXPECT_EQ(needs("a.ogg", made_by_ffmpeg("sine=d=0.1", "a.oga")), "Ogg, FLAC\n");
    EXPECT_EQ(needs("a.bin", tiny_font::file()), "TrueType and OpenType, right-to-left text\n");
    EXPECT_EQ(needs("a.fnt", "common lineHeight=4 base=4"), "BMFont, right-to-left text\n");
    EXPECT_EQ(needs("a.fonts", R"({"fonts": ["built-in"]})"), "font families, right-to-left text\n");
    EXPECT_EQ(needs("a.xml", "<settings/>"), "XML\n");
    EXPECT_EQ(needs("a.tmj", R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []})"), "Tiled\n");
}

} // namespace reprise::test::levels
