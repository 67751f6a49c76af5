#pragma once

#include <reprise/light/lighting.hpp>
#include <reprise/render/presenter.hpp>

#include "render/gl_api.hpp"
#include "render/test_renderer.hpp"
#include "sprite/stage.hpp"

#include <functional>

namespace reprise::test {

struct Overlay {};

/// A white screen with no ambient light, so that each pixel shows the light that falls on it.
struct LitScene {
    explicit LitScene(Vec2i size = {64, 48}, Scaling scaling = Scaling::pixels, bool game_wide = false)
        : sim(TestWorld::rulebook([&](Rulebook& book) {
                  (game_wide ? book : book.scene<MainScene>()).state(Lighting{black});
                  book.scene<MainScene>().draw([this](const World&, Canvas& canvas) { draw(canvas); });
                  book.scene<Overlay>();
              }),
              assets, {.screen_size = size}),
          presenter(sim, {size, scaling, white}) {
        sim.start();
    }

    World& world() { return sim.world(); }
    Lighting& lighting() { return world().get<Lighting>(); }

    /// So wide that it does not fade on the screen.
    Handle<Transform> add_sun(Vec2 at, float softness = 0) {
        return world().spawn(Transform{at}, PointLight{.radius = 3000, .softness = softness});
    }
    Image add_image(const Pixels& pixels) { return assets.add("image " + std::to_string(++images), pixels); }

    Pixels picture(float fraction = 1) {
        presenter.compose(fraction);
        return presenter.capture();
    }
    /// What a window of that size shows.
    Pixels shown(Vec2i size, float fraction = 1) {
        presenter.compose(fraction);
        presenter.show(size);
        Pixels upside_down = filled(size, clear), frame = upside_down;
        gl::Api{}.read_pixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.colors.data());
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) frame.at(x, y) = upside_down.at(x, size.y - 1 - y);
        return frame;
    }

    OffscreenContext context{{256, 192}};
    std::function<void(Canvas&)> draw = [](Canvas&) {};
    Assets assets;
    Simulation sim;
    Presenter presenter;
    int images = 0;
};

inline Vec2 middle_of(int x, int y) { return Vec2(Vec2i{x, y}) + Vec2{0.5f, 0.5f}; }

/// The greatest difference of red between a picture and what `wanted` gives, from 0 to 1, for the middle of each pixel.
/// A negative value leaves a pixel out.
inline float worst_miss(const Pixels& picture, FunctionRef<float(Vec2)> wanted) {
    float worst = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const float share = wanted(middle_of(x, y));
            if (share >= 0) worst = std::max(worst, std::abs(picture.at(x, y).r / 255.0f - share));
        }
    }
    return worst;
}

inline float difference(const Pixels& a, const Pixels& b) {
    return worst_miss(a, [&](Vec2 at) { return b.at(static_cast<int>(at.x), static_cast<int>(at.y)).r / 255.0f; });
}

/// The most red in an area.
inline int brightest_in(const Pixels& picture, Rect area) {
    return static_cast<int>(
        std::lround(255 * worst_miss(picture, [&](Vec2 at) { return area.contains(at) ? 0.0f : -1.0f; })));
}

inline float falloff(Vec2 at, Vec2 light, float radius) {
    const float left = std::max(0.0f, 1 - dot(at - light, at - light) / (radius * radius));
    return left * left;
}

} // namespace reprise::test
