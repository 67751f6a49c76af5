// Loads each asset by its kind, and prints what came of it.
#include <reprise/audio/clips.hpp>
#include <reprise/reprise.hpp>
#include <reprise/sprite/sheet.hpp>
#include <reprise/text/typeface.hpp>

#include <cstdio>

using namespace reprise;

namespace {

struct Loading {
    /// Of all that has loaded, so that the hash depends on it.
    std::uint64_t measure = 0;
};

std::uint64_t measure_of(const Assets& assets, const AssetInfo& file) {
    switch (file.kind) {
    case AssetKind::image: return assets.get(Image{file.id}).width;
    case AssetKind::sheet: return assets.get(Sheet{file.id}).frames.size();
    // The right-to-left mark takes the text through FriBidi.
    case AssetKind::font:
        return static_cast<int>(measure_text(assets, "A\u200f", {.font = Font{file.id}, .size = 100}).x);
    case AssetKind::sound: return assets.get(Sound{file.id}).frames();
    case AssetKind::music: return static_cast<int>(assets.get(Music{file.id}).seconds);
    case AssetKind::map: return assets.get(Map{file.id}).level("").layers.size();
    default: return 0;
    }
}

void load_all(World& world) {
    for (const AssetInfo& file : world.assets().list()) {
        try {
            const std::uint64_t measure = measure_of(world.assets(), file);
            world.get<Loading>().measure += measure;
            std::printf("loaded %s: %s\n", file.path.c_str(), std::to_string(measure).c_str());
        } catch (const Error& error) {
            std::printf("failed %s: %s\n", file.path.c_str(), error.what());
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    Game game{{.id = "reprise.formats"}};
    game.first_scene<Loading>();
    game.scene<Loading>().on_enter(load_all);
    return game.run(argc, argv);
}
