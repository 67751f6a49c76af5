#pragma once

#include <reprise/audio/clips.hpp>

#include <string>
#include <string_view>

namespace reprise {

/// The tags of a file that place its loop, as they are written: LOOPSTART, with LOOPEND or LOOPLENGTH.
struct LoopTags {
    std::string start{};
    std::string end{};
    std::string length{};

    bool operator==(const LoopTags&) const = default;

    /// Keeps the tag if it is one of the three, in any letter case and with or without `_`, `-` or a space.
    void add(std::string_view name, std::string_view value);
    /// The same for a Vorbis comment, which is NAME=VALUE.
    void add(std::string_view comment);

    /// The loop of a sound with so many frames. A whole number counts frames; 1.5 and 1:02.5 are times.
    /// Throws an `Error` if the tags make no sense.
    LoopPoints points(int rate, std::uint64_t frames) const;
};

} // namespace reprise
