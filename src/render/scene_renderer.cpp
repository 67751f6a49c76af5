#include "render/scene_renderer.hpp"

#include <reprise/physics/body.hpp>
#include <reprise/physics/draw_physics.hpp>
#include <reprise/sprite/draw_sprite.hpp>
#include <reprise/sprite/fade.hpp>
#include <reprise/text/language.hpp>

#include "sprite/internal.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace reprise::detail {
namespace {

/// Packs what is interpolated of a camera into a transform.
Transform pose_of(const Camera& camera) { return {camera.center, camera.rotation, {camera.zoom, camera.shake}}; }

/// A point that wanders quickly within 1 of the origin on each axis. Its waves never fall into step.
Vec2 shake_offset(double seconds) {
    const auto wave = [&](double speed) { return static_cast<float>(std::sin(seconds * speed)); };
    return Vec2{wave(83) + wave(131), wave(97) - wave(149)} / 2;
}

/// The scene that game-wide entities are drawn with: the highest that has a camera, or else the lowest. If they have a
/// camera of their own, they are drawn by themselves.
const World* host_among(std::span<const World* const> worlds) {
    const auto host =
        std::find_if(worlds.rbegin(), worlds.rend(), [](const World* world) { return world->count<Camera>() > 0; });
    return host == worlds.rend() ? worlds.front() : *host;
}

/// An animation that was started since its system last ran has yet to set its sprite's frame.
Sprite on_first_frame(const Assets& assets, Sprite sprite, const Animation& animation) {
    const SpriteFrames frames(assets, sprite);
    sprite.frame = AnimationClip(frames, animation).frame_at(animation.step);
    sprite.frame_name = {};
    return sprite;
}

void draw_fade(const World& game_wide, FrameCanvas& canvas) {
    const Fade& fade = game_wide.get<Fade>();
    const Rect screen = Rect::at({}, Vec2(canvas.size()));
    canvas.look_through({.center = screen.center()});
    if (fade.cover > 0) canvas.rect(screen, fade.request.color.faded(fade.cover));
}

} // namespace

void SceneRenderer::before_tick() {
    reset_after_restore();
    clear_previous();
    for (const World* world : simulation_.visible_worlds()) {
        clocks_.push_back({world, world->now(), world->ticks() ? world->dt() : 0});
        world->each([&](Entity entity, const Transform& transform) { entities_.record(entity, transform); });
        world->each([&](Entity entity, const Camera& camera) {
            cameras_.record(entity, pose_of(camera_after(*world, camera, 0)));
        });
    }
}

void SceneRenderer::reset_after_restore() {
    if (std::exchange(restores_seen_, simulation_.restores()) == simulation_.restores()) return;
    clear_previous();
    camera_snapper_.forget_all();
}

void SceneRenderer::clear_previous() {
    entities_.clear();
    cameras_.clear();
    clocks_.clear();
}

SceneRenderer::PreviousClock SceneRenderer::clock_of(const World& world) const {
    for (const PreviousClock& previous : clocks_)
        if (previous.world == &world && previous.now <= world.now()) return previous;
    return {&world, world.now()};
}

double SceneRenderer::time_of(const World& world) const {
    const auto ticks_passed = static_cast<double>(world.now() - clock_of(world).now);
    const double ticks = static_cast<double>(world.now()) - ticks_passed * (1 - entities_.fraction());
    return ticks / simulation_.options().ticks_per_second;
}

void SceneRenderer::find_views(const World& world) {
    views_.clear();
    world.each([&](Entity entity, const Camera& state) {
        // A camera that was spawned or changed since its system ran must not show the wrong place for a frame.
        Camera camera = camera_after(world, state, 0);
        const Vec2 step = cameras_.step_of(entity, camera.center);
        const Transform pose = cameras_.at(entity, pose_of(camera));
        camera.rotation = pose.rotation;
        camera.zoom = pose.scale.x;
        camera.center = pose.position;
        const Vec2 shake = shake_offset(time_of(world)) * (pose.scale.y / camera.zoom);
        const auto is_later = [&](const View& other) { return other.camera.order > camera.order; };
        views_.insert(std::find_if(views_.begin(), views_.end(), is_later), {entity, camera, step, shake});
    });
    if (views_.empty()) views_.push_back({.camera = {.center = world.screen_size() / 2}});
}

/// Sets the draw transforms for a view of the entities of `shown`, and gives the camera to draw them through.
Camera SceneRenderer::place_entities(const View& view, std::span<const World* const> shown, float pixel_scale) {
    const World& world = *shown.front();
    const Vec2 screen = world.screen_size();
    Camera camera = view.camera;
    // A rotated view has no whole pixels in common with the world.
    const PixelGrid grid{camera.zoom, camera.rotation == 0 && camera.zoom > 0 ? pixel_scale : 0};
    transforms_.reset(world.game_wide(), grid);

    if (grid) {
        const Transform* target = world.try_get<Transform>(camera.follow);
        if (!target) {
            camera.center = center_on_grid(camera, screen, grid);
            transforms_.shift_all_that_moved(view.step, camera.center - view.camera.center, camera.center);
        }
        entity_snapper_.snap(shown, camera.follow, transforms_);
        if (target) {
            const Vec2 exact = entities_.at(camera.follow, *target).position;
            const Vec2 drawn = transforms_.anchor(camera.follow, *target).position;
            camera.center = camera_snapper_.center_of(view.entity, camera, screen, grid, exact, drawn);
        }
    }

    camera.center += view.shake;
    camera.center = center_within_bounds(camera, screen);
    if (grid) camera.center = center_on_grid(camera, screen, grid);
    return camera;
}

void SceneRenderer::draw_sprites(const World& world, FrameCanvas& canvas) {
    const PixelGrid grid = transforms_.grid();
    const bool has_whole_zoom = grid.has_whole_zoom();
    const std::vector<QuadCommand>& quads = canvas.draw_list().quads;
    canvas.reset(0);
    size_snapper_.clear();
    world.each([&](Entity entity, const Sprite& sprite, const Transform& transform, const Animation* animation,
                   const Body* body, const NormalMap* normal_map, const Unlit* unlit) {
        if (!sprite.visible) return;
        Transform place = entities_.at(entity, transform);
        canvas.set_layer(sprite.layer);
        canvas.set_sort_y(sprite.y_sort ? std::optional(place.position.y + sprite.sort_offset) : std::nullopt);
        canvas.set_blend(sprite.blend);
        canvas.set_effect(sprite.effect);
        transforms_.apply(entity, transform, place);

        const std::size_t quad = quads.size();
        if (animation && !animation->ended && animation->elapsed <= 0)
            draw_sprite(canvas, on_first_frame(world.assets(), sprite, *animation), place);
        else
            draw_sprite(canvas, sprite, place);
        if (normal_map || unlit) canvas.mark_surface(quad, normal_map, unlit);
        const bool has_whole_size = has_whole_zoom && place.scale == Vec2{1, 1} && sprite.size == Vec2{};
        if (!grid || has_whole_size || quads.size() == quad) return;
        size_snapper_.add(quads, quad, sprite.layer, body && body->type == BodyType::dynamic, grid);
    });
    size_snapper_.apply(canvas.quads(), grid);
}

void SceneRenderer::draw_entities(const World& world, FrameCanvas& canvas) {
    draw_sprites(world, canvas);

    canvas.reset(0);
    const float seconds_ago = clock_of(world).dt * (1 - entities_.fraction());
    world.each([&](Entity entity, const Particles& particles, const Transform& transform, const Unlit* unlit) {
        const std::size_t quad = canvas.draw_list().quads.size();
        canvas.set_layer(particles.layer);
        canvas.set_blend(particles.blend);
        draw_particles(canvas, particles, transforms_.anchor(entity, transform), seconds_ago);
        if (unlit) canvas.mark_surface(quad, nullptr, true);
    });

    draw_texts(world, canvas);
}

void SceneRenderer::compose(FrameCanvas& canvas, float fraction, bool with_physics) {
    reset_after_restore();
    entities_.set_fraction(std::clamp(fraction, 0.0f, 1.0f));
    cameras_.set_fraction(entities_.fraction());
    canvas.set_interpolation([this](Entity entity, const Transform& now) { return transforms_.anchor(entity, now); });

    const std::span<const World* const> worlds = simulation_.visible_worlds();
    const World& game_wide = *worlds.back();
    const World* host = host_among(worlds);
    camera_snapper_.forget_dead(game_wide);
    canvas.set_language(language(game_wide));
    const World* last_viewed = nullptr;
    Camera camera;
    for (const World* world : worlds) {
        // The game-wide draw callbacks come after all scenes, but see the world as its host does.
        const bool is_guest = world == &game_wide && world != host;
        const World* viewed = is_guest ? host : world;
        const std::array both{viewed, &game_wide};
        const std::span<const World* const> shown(both.data(), viewed == host && host != &game_wide ? 2 : 1);
        find_views(*viewed);
        const bool is_placed = std::exchange(last_viewed, viewed) == viewed && views_.size() == 1;
        canvas.set_time(time_of(*world));
        for (const View& view : views_) {
            if (!is_placed) camera = place_entities(view, shown, canvas.pixel_scale());
            if (is_guest) camera.background.a = 0;
            canvas.look_through(camera, &view == &views_.back());
            canvas.set_shows_game_wide(world == host);
            if (!is_guest) draw_entities(*world, canvas);
            if (world == host && world != &game_wide) draw_entities(game_wide, canvas);
            draw_rules(*world, canvas, [&] { canvas.reset(overlay_layer); });
            if (!with_physics) continue;
            canvas.reset(highest_layer);
            draw_physics(*world, canvas);
        }
    }
    draw_fade(game_wide, canvas);
}

} // namespace reprise::detail
