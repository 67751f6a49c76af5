// 100 moving lights with soft shadows, each 200 pixels across, among 200 crates on a screen of 1280 x 720. The crates
// cast shadows, and they and the floor have normal maps. A run is a tick, composing, and the frame. The peer `unlit` is
// the same scene with white ambient light and its lights turned off. The checksum is of where the lights are, and it
// fails unless ours drew their shadows.
//
// lights/100        Until Mesa's software driver has drawn the last pixel.
// lights/100-noop   With that driver taken out by GALLIUM_NOOP, which leaves what a processor does beside a graphics
// card.
#include "../suite.hpp"
#include "render/gl_api.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/components/sprite.hpp>
#include <reprise/components/transform.hpp>
#include <reprise/light/lighting.hpp>
#include <reprise/platform/offscreen.hpp>
#include <reprise/render/presenter.hpp>
#include <reprise/sim/simulation.hpp>

#include <bit>
#include <cstdlib>
#include <stdexcept>

namespace reprise::bench {

struct Warehouse {};

namespace {

constexpr Vec2i screen{1280, 720};
constexpr int light_count = 100, crate_count = 200, tile_side = 40;

/// Both sides draw with one context.
void start_driver(bool draws) {
    if (!draws) {
        setenv("GALLIUM_NOOP", "1", 1);
        setenv("GALLIUM_THREAD", "0", 1);
    }
    static const OffscreenContext context{screen};
}

Rulebook rules_with(Color ambient) {
    Rulebook rules;
    rules.first_scene<Warehouse>()
        .scene<Warehouse>()
        .state(Lighting{ambient})
        .each([](const PointLight&, Transform& at) { at.rotation += 0.02f; });
    return rules;
}

Pixels dome() {
    Pixels pixels{tile_side, tile_side};
    const auto slope = [](int at) { return static_cast<std::uint8_t>(128 + 4 * (at - tile_side / 2)); };
    for (int y = 0; y < tile_side; ++y)
        for (int x = 0; x < tile_side; ++x) pixels.colors.push_back({slope(x), slope(tile_side - y), 230});
    return pixels;
}

class LitFrames {
public:
    LitFrames(bool lit, bool draws)
        : lit_(lit), sim_(rules_with(lit ? Color{40, 40, 60} : Color{}), assets_, {.screen_size = screen}) {
        start_driver(draws);
        finish_ = gl::Symbol{"glFinish"};
        const Image plain =
            assets_.add("plain", Pixels{tile_side, tile_side, std::vector<Color>(tile_side * tile_side)});
        const NormalMap relief{assets_.add("dome", dome())};
        sim_.start();
        World& world = sim_.world();
        for (int y = 0; y < screen.y; y += tile_side)
            for (int x = 0; x < screen.x; x += tile_side)
                world.spawn(Transform{Vec2(Vec2i{x, y})}, Sprite{.image = plain, .origin = {}}, relief);

        Random random{7};
        const Rect all = Rect::at({}, Vec2(screen));
        for (int i = 0; i < crate_count; ++i) {
            world.spawn(Transform{random.point_in(all), random.uniform(0, pi)},
                        Sprite{.image = plain, .size = {20, 20}, .layer = 1}, relief, ShadowCaster{});
        }
        for (int i = 0; i < light_count; ++i)
            world.spawn(Transform{random.point_in(all)},
                        PointLight{.radius = 100, .intensity = lit ? 0.6f : 0, .offset = {30, 0}});
    }

    void run() {
        sim_.step();
        presenter_.compose();
        presenter_.show(screen);
        finish_();
    }

    std::uint64_t checksum() const {
        const int shadow_quads = presenter_.stats().quads - 2 * sim_.world().count<Sprite>();
        if (lit_ && shadow_quads < 10 * light_count) throw std::runtime_error("the shadows were not drawn");
        std::uint64_t sum = 0;
        sim_.world().each([&](const PointLight&, const Transform& at) {
            sum = sum * 31 + std::bit_cast<std::uint32_t>(at.rotation);
        });
        return sum;
    }

private:
    bool lit_;
    Assets assets_;
    Simulation sim_;
    Presenter presenter_{sim_, {screen}};
    void (*finish_)() = nullptr;
};

} // namespace

void add_rows(Suite& suite) {
    for (const bool draws : {true, false}) {
        const Row row{draws ? "lights/100" : "lights/100-noop", 1, "frame"};
        suite.add<LitFrames>(row, ours, true, draws);
        suite.add<LitFrames>(row, "unlit", false, draws);
    }
}

} // namespace reprise::bench
