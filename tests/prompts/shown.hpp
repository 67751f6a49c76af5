#pragma once

#include <reprise/platform/offscreen.hpp>
#include <reprise/render/presenter.hpp>
#include <reprise/reprise.hpp>
#include <reprise/sim/simulation.hpp>

#include <gtest/gtest.h>

namespace reprise::test::prompts {

inline constexpr Action jump{"jump"}, aim{"aim"};

struct Field {};
struct Break {};

/// A game of two players, which a test completes before it calls `start`.
class Shown : public testing::Test {
protected:
    Shown() {
        game.bind(jump, {Control::w, Control::pad_a}).bind_vector(aim, right_stick).first_scene<Field>();
        game.scene<Field>();
        game.scene<Break>();
    }

    void start() { sim.emplace(game).start(); }
    World& world() { return sim->world(); }
    void use(InputDevice device, int player = 0) {
        sim->next_input().of(player).device = device;
        sim->step();
    }

    static Pixels screenshot(Simulation& shown) {
        Presenter presenter{shown, {}};
        presenter.compose();
        return presenter.capture();
    }
    /// Around all that is not black.
    Rect painted() {
        const Pixels pixels = screenshot(*sim);
        Vec2i low{pixels.width, pixels.height}, high;
        for (int y = 0; y < pixels.height; ++y) {
            for (int x = 0; x < pixels.width; ++x) {
                if (pixels.at(x, y) == Color{0, 0, 0}) continue;
                low = {std::min(low.x, x), std::min(low.y, y)};
                high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
            }
        }
        return Rect::at(Vec2(low), Vec2(high - low));
    }

    OffscreenContext context;
    Game game{{.players = 2}};
    std::optional<Simulation> sim;
};

} // namespace reprise::test::prompts
