// Assets, and the contents that the simulation can read.
#include "assets.hpp"
#include "stage.hpp"

#include <reprise/canvas/shader.hpp>
#include <reprise/sprite/sheet.hpp>
#include <reprise/text/typeface.hpp>

#include <algorithm>
#include <thread>

namespace compat {

struct Tuning {
    float speed = 0;
    rp::Image icon{};
    rp::Color color{};
    int lives = 3;
};

/// Content of a game's own.
struct Greeting {
    std::string text{};
    rp::Image picture{}, blank{};

    static Greeting load(const rp::AssetSource& source) {
        if (source.text().starts_with("bad")) source.fail("this is rude", 1);
        if (!source.has_sibling("../tiles.png")) return {std::string{source.text()}};
        CHECK(source.path() == "notes/greeting.txt" && contains(source.name(), "greeting.txt"));
        CHECK(source.bytes() == *source.shared_bytes() && source.siblings_in(".").size() == 1);
        CHECK(rp::Pixels::measure(source.sibling("../tiles.png", "picture", 1)) == rp::Vec2i{16, 8});
        source.warn("this is short", 1);
        return {std::string{source.text()}, source.handle<rp::Pixels>("../tiles.png"),
                source.derive("blank", rp::Pixels{.width = 1, .height = 1, .colors = {rp::Color{}}})};
    }
};

CASE(assets_have_typed_names) {
    const rp::Assets assets{"assets"};
    constexpr rp::AssetId id = rp::asset_id("tiles.png");
    CHECK(files::tiles == rp::Asset<rp::Pixels>{.id = id} && assets.path_of(id) == "tiles.png" && !rp::Image{});
    CHECK(assets.find<rp::Pixels>("tiles") == files::tiles && rp::Image{} < files::tiles);
    CHECK(throws<rp::Error>([&] { assets.find<rp::Pixels>("tyles"); }));

    const auto kind_of = [&](rp::AssetId wanted) {
        return std::ranges::find(assets.list(), wanted, &rp::AssetInfo::id)->kind;
    };
    using Kind = rp::AssetKind;
    CHECK(kind_of(id) == Kind::image && kind_of(rp::Sheet{files::hero}.id) == Kind::sheet);
    CHECK(kind_of(rp::Font{files::squares}.id) == Kind::font && kind_of(rp::Map{files::yard}.id) == Kind::map);
    CHECK(kind_of(rp::Sound{files::beep}.id) == Kind::sound && kind_of(rp::Data{files::tuning}.id) == Kind::data);
    CHECK(kind_of(rp::Music{files::music::theme}.id) == Kind::music);
    CHECK(kind_of(rp::Shader{files::paint}.id) == Kind::shader);
    CHECK(kind_of(rp::asset_id("notes/greeting.txt")) == Kind::other && assets.list()[0].path == "beep.wav");
    CHECK(std::ranges::count(rp::Assets{"stored"}.list(), Kind::demo, &rp::AssetInfo::kind) == 2);
}

CASE(contents_load) {
    rp::Assets assets{"assets"};
    const rp::Pixels& tiles = assets.get(files::tiles);
    CHECK(tiles.width == 16 && tiles.at(8, 0) == rp::Color::rgb(0x00ff00) && tiles.memory() >= 512);
    CHECK(rp::Pixels::max_side >= 32768 && rp::Pixels::max_count >= 1 << 28);
    const Scratch scratch;
    rp::write_png(tiles, scratch.path("copy.png"));
    CHECK(scratch.read("copy.png") == rp::encode_png(tiles));
    CHECK(assets.get(assets.open<rp::Pixels>(scratch.path("copy.png"))).colors == tiles.colors);
    CHECK(assets.get(assets.add("made", rp::Pixels{1, 1, {{1, 2, 3}}})).at(0, 0).b == 3);

    const auto& tuning = assets.data<Tuning>(files::tuning);
    CHECK(tuning.speed == 1.5f && tuning.icon == files::tiles && tuning.color.g == 128 && tuning.lives == 3);
    CHECK(contains(assets.get(files::paint).text, "shade"));
    CHECK(contains(rp::Assets{"assets"}.get(files::tuning).text, "speed"));
    CHECK(near(rp::measure_text(assets, "AC", {.font = files::squares, .size = 10}).x, 12, 1));
    CHECK(rp::measure_text(assets, "a\nb").y > rp::measure_text(assets, "a").y);

    assets.collect_warnings();
    const Greeting& greeting = assets.get(assets.find<Greeting>("greeting.txt"));
    CHECK(greeting.text == "Hello\n" && greeting.picture == files::tiles && assets.get(greeting.blank).width == 1);
    CHECK(contains(assets.take_warnings().at(0), "greeting.txt:1: this is short"));
    CHECK(throws<rp::Error>([&] { assets.open<Greeting>(scratch.write("rude.txt", "bad day")); }));
}

CASE(sheets_have_frames_tags_and_slices) {
    const rp::Assets assets{"assets"};
    const rp::SpriteSheet& hero = assets.get(files::hero);
    CHECK(hero.image == files::tiles && hero.frames.size() == 2 && hero.tags.size() == 4 && hero.slices.size() == 1);
    const rp::SheetFrame& frame = hero.frames[1];
    CHECK(frame.source == rp::Rect{8, 0, 8, 8} && frame.size == rp::Vec2{10, 10} && frame.offset == rp::Vec2{1, 2});
    const rp::SheetTag& back = hero.tag("back");
    CHECK(back.name == "back" && back.frames == std::vector{1, 0} && back.repeat == 2 && frame.milliseconds == 50);
    using Way = rp::TagDirection;
    CHECK(hero.tags[0].direction == Way::forward && back.direction == Way::reverse);
    CHECK(hero.tags[2].direction == Way::ping_pong && hero.tags[3].direction == Way::ping_pong_reverse);
    const rp::SheetSlice& feet = hero.slice("feet");
    const rp::SliceKey& key = *feet.at(1);
    CHECK(feet.name == "feet" && feet.data == "soft" && feet.keys.size() == 1 && key.frame == 0);
    CHECK(key.bounds == rp::Rect{0, 0, 8, 8} && key.center == rp::Rect{1, 1, 6, 6} && key.pivot == rp::Vec2{4, 8});
    CHECK(assets.get(files::blink).tag("blink").frames.size() == 2);
}

CASE(the_cache_loads_frees_and_reloads) {
    rp::Assets assets{"assets"};
    assets.support<rp::SpriteSheet, rp::Typeface, rp::ShaderSource, rp::DataFile, rp::Level>();
    assets.load();
    const std::vector<rp::AssetMemory> held = assets.memory();
    CHECK(assets.is_loaded(files::hero.id) && !held.at(0).path.empty() && held[0].bytes > 0 && assets.check().empty());
    assets.release();
    assets.update();
    CHECK(!assets.is_loaded(files::hero.id) && assets.revision(files::hero.id) > 0 && assets.revision() > 0);
    assets.load_in_background();
    for (assets.update(); !assets.progress().finished(); assets.update()) std::this_thread::yield();
    const rp::LoadProgress progress = assets.progress();
    CHECK(progress.done == progress.total && progress.fraction() == 1 && assets.is_loaded(files::hero.id));

    const Scratch scratch;
    const auto greeting = assets.open<Greeting>(scratch.write("hello.txt", "Hi"));
    scratch.write("hello.txt", "Good day");
    CHECK(assets.reload_changed() == std::vector{greeting.id} && assets.get(greeting).text == "Good day");
}

} // namespace compat
