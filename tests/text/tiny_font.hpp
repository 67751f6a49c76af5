#pragma once

#include <cmath>
#include <initializer_list>
#include <map>
#include <string>

/// Builds a TrueType file with 1,000 units to the em, in which A, B and C (glyphs 1 to 3) are squares of side 500 with
/// an advance of 600.
namespace reprise::test::tiny_font {

/// Big-endian 16-bit words.
inline std::string words(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) bytes += {static_cast<char>(value >> 8), static_cast<char>(value)};
    return bytes;
}

/// An old-style table that kerns AB by -100.
inline std::string kern_table() { return words({0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -100}); }

/// Kerns AB by -200 as a pair. As classes, behind an extension lookup, it kerns B or C before A by -300.
inline std::string gpos_table() {
    const std::string header = words({1, 0, 10, 30, 46});
    const std::string scripts = words({1}) + "DFLT" + words({8, 4, 0, 0, 0xffff, 1, 0});
    const std::string features = words({1}) + "kern" + words({8, 0, 2, 0, 1});
    const std::string lookups = words({2, 6, 38});
    const std::string by_pair =
        words({2, 0, 1, 8}) + words({1, 12, 4, 0, 1, 18}) + words({1, 1, 1}) + words({1, 2, -200});
    const std::string by_class = words({9, 0, 1, 8}) + words({1, 2, 0, 8}) + words({2, 32, 5, 0, 42, 52, 2, 2}) +
                                 words({0, 0, 0, 0, 0, 0, 77, -300}) + words({2, 1, 2, 3, 0}) + words({2, 1, 2, 3, 1}) +
                                 words({1, 1, 1, 1});
    return header + scripts + features + lookups + by_pair + by_class;
}

/// The same squares as PostScript outlines, which make the file an OTF.
inline std::string cff_table() {
    const auto index = [](std::initializer_list<std::string> items) {
        std::string offsets = "\1", data;
        for (const std::string& item : items) offsets += static_cast<char>((data += item).size() + 1);
        return words({static_cast<int>(items.size())}) + '\1' + offsets + data;
    };
    const auto number = [](int value) { return '\34' + words({value}); };
    constexpr char move = 21, lines = 6, end = 14, glyphs_at = 17;
    const std::string square = number(0) + number(0) + move + number(500) + number(500) + number(-500) + lines + end;
    const auto front = [&](int length) {
        return words({0x100, 0x401}) + index({"Tiny"}) + index({number(length) + glyphs_at}) + words({0, 0});
    };
    return front(static_cast<int>(front(0).size())) + index({{end}, square, square, square});
}

/// Maps three characters in a row to the three glyphs.
inline std::string cmap_table(char32_t first) {
    return words({0, 1, 3, 1, 0, 12}) + words({6, 16, 0, static_cast<int>(first), 3, 1, 2, 3});
}

/// A `glyf` among the tables holds three glyphs of equal length.
inline std::string file(std::map<std::string, std::string> tables = {}) {
    const std::string square =
        words({1, 0, 0, 500, 500, 3, 0, 0x0101, 0x0101}) + words({0, 0, 500, 0}) + words({0, 500, 0, -500});
    tables["head"] = words({1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000}) + std::string(16, '\0') +
                     words({0, 0, 500, 500, 0, 8, 2, 0, 0});
    tables["hhea"] = words({1, 0, 800, -200, 200, 600, 0, 0, 500, 1, 0, 0, 0, 0, 0, 0, 0, 4});
    tables["maxp"] = words({1, 0, 4, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0});
    tables["hmtx"] = words({400, 0, 600, 0, 600, 0, 600, 0});
    tables.emplace("cmap", cmap_table(U'A'));
    const bool is_otf = tables.contains("CFF ");
    if (!is_otf) {
        tables.emplace("glyf", square + square + square);
        const int glyph_words = static_cast<int>(tables["glyf"].size() / 6);
        tables["loca"] = words({0, 0, glyph_words, 2 * glyph_words, 3 * glyph_words});
    }

    const int count = static_cast<int>(tables.size());
    std::string directory = (is_otf ? "OTTO" : words({1, 0})) + words({count, 0, 0, 0}), body;
    for (const auto& [tag, table] : tables) {
        const int offset = 12 + 16 * count + static_cast<int>(body.size());
        directory += tag + words({0, 0, 0, offset, 0, static_cast<int>(table.size())});
        body += table + std::string(table.size() % 4, '\0');
    }
    return directory + body;
}

/// Each glyph is an L, three pixels wide and five tall, whose stem is `stem` pixels wide.
inline std::string pixel_font(double units_per_pixel, double stem = 1, int slant = 0) {
    const auto at = [&](double pixels) { return static_cast<int>(std::lround(pixels * units_per_pixel)); };
    const std::string letter = words({1, 0, 0, at(3), at(5), 5, 0, 0x0101, 0x0101, 0x0101}) +
                               words({0, slant, at(stem), -slant, at(3) - at(stem), 0}) +
                               words({0, at(5), 0, at(1) - at(5), 0, -at(1)});
    return file({{"glyf", letter + letter + letter}});
}

inline std::string collection(std::initializer_list<std::string> fonts) {
    const int count = static_cast<int>(fonts.size());
    std::string header = "ttcf" + words({1, 0, 0, count}), body;
    for (std::string font : fonts) {
        const int start = 12 + 4 * count + static_cast<int>(body.size());
        header += words({0, start});
        // A table's offset counts from the start of the whole file.
        for (int table = 0; table < font[5]; ++table) {
            const int at = 12 + 16 * table + 10;
            const int offset = static_cast<unsigned char>(font[at]) << 8 | static_cast<unsigned char>(font[at + 1]);
            font.replace(at, 2, words({start + offset}));
        }
        body += font;
    }
    return header + body;
}

} // namespace reprise::test::tiny_font
