#pragma once

#include <reprise/physics/body.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/render/presenter.hpp>

#include "render/test_renderer.hpp"
#include "sprite/stage.hpp"

#include <functional>
#include <set>

namespace reprise::test {

/// The box around all pixels of one colour. `high` lies just beyond them.
struct Extent {
    Vec2i low{1 << 20, 1 << 20}, high{-1, -1};

    bool empty() const { return high.x < 0; }
    Vec2i size() const { return high - low; }
};

inline Extent extent_of(const Pixels& pixels, Color color) {
    Extent extent;
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            if (pixels.at(x, y) != color) continue;
            extent.low = {std::min(extent.low.x, x), std::min(extent.low.y, y)};
            extent.high = {std::max(extent.high.x, x + 1), std::max(extent.high.y, y + 1)};
        }
    }
    return extent;
}

/// A simulation whose frames are looked at one by one. It needs a current context.
struct TestScene {
    explicit TestScene(Vec2i size = {64, 48}, Scaling scaling = Scaling::pixels)
        : sim(TestWorld::rulebook([this](Rulebook& book) {
                  book.scene<MainScene>().draw([this](const World&, Canvas& canvas) { draw(canvas); });
              }),
              assets, {.screen_size = size}),
          presenter(sim, {size, scaling}) {
        sim.start();
    }

    World& world() { return sim.world(); }
    Vec2& position_of(Entity entity) { return world().get<Transform>(entity).position; }

    Pixels picture(float fraction = 1) {
        presenter.compose(fraction);
        return presenter.capture();
    }
    /// Runs ticks that begin with `change`, and adds three uneven frames of each to `frames`.
    void record_frames(int ticks, FunctionRef<void()> change = [] {}) {
        for (int tick = 0; tick < ticks; ++tick) {
            presenter.before_tick();
            change();
            sim.step();
            for (const float fraction : {0.15f, 0.6f, 1.0f}) frames.push_back(picture(fraction));
        }
    }

    /// Every place at which the frames show the corner of one colour, counted from that of another if it is given.
    std::set<Vec2i> places_of(Color color, std::optional<Color> from = {}) const {
        std::set<Vec2i> places;
        for (const Pixels& frame : frames) {
            EXPECT_FALSE(extent_of(frame, color).empty());
            places.insert(extent_of(frame, color).low - (from ? extent_of(frame, *from).low : Vec2i{}));
        }
        return places;
    }

    std::function<void(Canvas&)> draw = [](Canvas&) {};
    Assets assets;
    Simulation sim;
    Presenter presenter;
    std::vector<Pixels> frames;
};

} // namespace reprise::test
