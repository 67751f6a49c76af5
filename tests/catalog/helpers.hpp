#pragma once

#include "support/process.hpp"

#include <reprise/reprise.hpp>
#include <reprise/sim/simulation.hpp>

#include <gmock/gmock.h>

#include <map>

namespace reprise::test::catalog {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Files = std::map<std::string, std::string>;

struct Stage {};

/// A running game with these assets.
class Translated {
public:
    explicit Translated(const Files& files, const GameOptions& options = {}) : game(options), assets(write(files)) {
        assets.collect_warnings();
        add_quick_save(game);
        game.first_scene<Stage>().scene<Stage>();
        sim.emplace(game, assets);
        sim->start();
    }

    World& in(const std::string& tag) {
        sim->world().get<Settings>().language = tag;
        return sim->world();
    }
    std::string say(const std::string& tag, const RichText& text) { return translate(in(tag), text); }
    std::string warnings() {
        languages(sim->world());
        std::string all;
        for (const std::string& warning : assets.take_warnings()) all += warning + '\n';
        return all;
    }

    TempDir folder;
    Game game;
    Assets assets;
    std::optional<Simulation> sim;

private:
    std::string write(const Files& files) const {
        for (const auto& [path, bytes] : files) folder.write(path, bytes);
        return folder.path();
    }
};

inline std::string po_entry(const std::string& source, const std::string& translation,
                            const std::string& context = {}) {
    return (context.empty() ? "" : "msgctxt \"" + context + "\"\n") + "msgid \"" + source + "\"\nmsgstr \"" +
           translation + "\"\n\n";
}

inline std::string po_header(const std::string& field) {
    return po_entry("", "Content-Type: text/plain; charset=UTF-8\\n" + field + "\\n");
}

inline std::string as_utf16(std::u16string_view text, bool big_endian = false) {
    std::string bytes;
    for (const char16_t unit : u"\uFEFF" + std::u16string{text}) {
        const char low = static_cast<char>(unit & 0xFF), high = static_cast<char>(unit >> 8);
        bytes += big_endian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

inline RichText coins(long long count) { return tr("{n} coin", "{n} coins", count); }

} // namespace reprise::test::catalog
