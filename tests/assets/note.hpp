#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>

#include <sstream>

namespace reprise::test {

/// A content type as a higher module would supply it. Each line of its file is a command and one argument.
struct Note {
    std::string text{};
    Image image{};

    static Note load(const AssetSource& source) {
        Note note;
        std::istringstream lines{std::string(source.text())};
        int line = 1;
        for (std::string command, argument; lines >> command >> argument; ++line) {
            if (command == "say") note.text += argument;
            if (command == "include") note.text += load(source.sibling(argument, "note", line)).text;
            if (command == "show") note.image = source.handle<Pixels>(argument, "image", line);
            if (command == "paint") note.image = source.derive("paint", Pixels{.width = std::stoi(argument)});
            if (command == "warn") source.warn(argument, line);
            if (command == "fail") source.fail(argument, line);
        }
        return note;
    }
};

/// The bytes of a red PNG that is one pixel high.
inline std::string png_of_width(int width) {
    return encode_png({width, 1, std::vector<Color>(width, Color::rgb(0xff0000))});
}

} // namespace reprise::test

/// Lets folders of notes be preloaded as maps are.
template <>
inline constexpr reprise::AssetKind reprise::detail::kind_of<reprise::test::Note> = reprise::AssetKind::map;
