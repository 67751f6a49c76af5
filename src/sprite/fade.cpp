#include <reprise/sprite/fade.hpp>
#include <reprise/world/rules.hpp>

#include "sprite/rules.hpp"

#include <utility>

namespace reprise::detail {
namespace {

void begin_fade_out(World& world, const FadeOut& request) {
    Fade& fade = world.get<Fade>();
    if (fade.phase != Fade::Phase::closing) fade = {Fade::Phase::closing, fade.cover, request};
}

void begin_fade_in(World& world, const FadeIn& request) {
    world.get<Fade>() = {Fade::Phase::opening, 1, {.seconds = request.seconds, .color = request.color}};
}

void advance_fade(World& world) {
    const Fade::Phase phase = std::as_const(world).get<Fade>().phase;
    if (phase != Fade::Phase::closing && phase != Fade::Phase::opening) return;
    Fade& fade = world.get<Fade>();
    const float step = fade.request.seconds > 0 ? world.dt() / fade.request.seconds : 1;
    if (phase == Fade::Phase::closing) {
        fade.cover += step;
        if (fade.cover + time_slack < 1) return;
        fade.cover = 1;
        fade.phase = fade.request.stay ? Fade::Phase::covered : Fade::Phase::opening;
        world.send(FadedOut{fade.request.reason});
    } else {
        fade.cover -= step;
        if (fade.cover > time_slack) return;
        fade = {};
        world.send(FadedIn{});
    }
}

} // namespace

void add_fade_rules(Rulebook& book) { book.state<Fade>().on(&begin_fade_out).on(&begin_fade_in).system(&advance_fade); }

} // namespace reprise::detail
