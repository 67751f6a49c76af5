#include <reprise/sprite/fade.hpp>

#include "sprite/rules.hpp"
#include "world/internal.hpp"

#include <utility>

namespace reprise::detail {
namespace {

/// Whether `FadedOut` would now miss the scene that waits for it, or make a game-wide listener replace another.
bool would_miss(const World& world, int scene) {
    if (scene < 1 || scene > scene_count(world) || gets_input(world_at_depth(world, scene))) return false;
    const auto listens = [&](int depth) { return has_listener(world_at_depth(world, depth), type_of<FadedOut>()); };
    return listens(scene) || (listens(0) && !listens(scene_count(world)));
}

/// A menu that has covered the fading scene must be seen, so the screen clears.
void suspend_if_covered(const World& world, Fade& fade) {
    if (fade.phase != Fade::Phase::closing || !would_miss(world, fade.scene)) return;
    fade.waiting.try_emplace(fade.scene, fade.request);
    fade.phase = Fade::Phase::opening;
}

void start_closing(Fade& fade, const FadeOut& request, int scene) {
    fade.phase = Fade::Phase::closing;
    fade.request = request;
    fade.scene = scene;
}

void resume_waiting(const World& world, Fade& fade) {
    if (fade.phase == Fade::Phase::closing || fade.waiting.empty()) return;
    const auto [scene, request] = *fade.waiting.rbegin();
    if (would_miss(world, scene)) return;
    fade.waiting.erase(scene);
    start_closing(fade, request, scene);
}

void begin_fade_out(World& world, const FadeOut& request) {
    Fade& fade = world.get<Fade>();
    suspend_if_covered(world, fade);
    if (fade.phase == Fade::Phase::closing) return;
    const int depth = stack_depth(world);
    start_closing(fade, request, depth > 0 ? depth : scene_count(world));
}

void begin_fade_in(World& world, const FadeIn& request) {
    Fade& fade = world.get<Fade>();
    suspend_if_covered(world, fade);
    fade.phase = Fade::Phase::opening;
    fade.cover = 1;
    fade.request = {.seconds = request.seconds, .color = request.color};
}

void forget_scene(World& world, const SceneLeft&) {
    Fade& fade = world.get<Fade>();
    fade.waiting.erase(stack_depth(world));
    if (fade.scene == stack_depth(world)) fade.scene = 0;
}

void advance_fade(World& world) {
    const Fade& seen = std::as_const(world).get<Fade>();
    const auto is_moving = [&] { return seen.phase == Fade::Phase::closing || seen.phase == Fade::Phase::opening; };
    if (!is_moving() && seen.waiting.empty()) return;
    Fade& fade = world.get<Fade>();
    suspend_if_covered(world, fade);
    resume_waiting(world, fade);
    if (!is_moving()) return;

    const float step = fade.request.seconds > 0 ? world.dt() / fade.request.seconds : 1;
    if (fade.phase == Fade::Phase::closing) {
        fade.cover += step;
        if (fade.cover + time_slack < 1) return;
        fade.cover = 1;
        fade.phase = fade.request.stay ? Fade::Phase::covered : Fade::Phase::opening;
        world.send(FadedOut{fade.request.reason});
    } else {
        fade.cover -= step;
        if (fade.cover > time_slack) return;
        fade = {.waiting = std::move(fade.waiting)};
        world.send(FadedIn{});
    }
}

} // namespace

void add_fade_rules(Rulebook& book) {
    book.state<Fade>().on(&begin_fade_out).on(&begin_fade_in).on(&forget_scene).system(&advance_fade);
}

} // namespace reprise::detail
