// Animation, tweens, particles, parents, cameras and fades.
#include "assets.hpp"
#include "stage.hpp"

namespace compat {

CASE(animations_step_through_frames) {
    Stage stage;
    const auto& ended = stage.sim.log<rp::AnimationEnded>();
    const auto hero = stage.world().spawn(rp::Animation{"walk"}, rp::Sprite{.sheet = files::hero}, rp::Transform{});
    stage.world().get(hero).play_once("walk");
    stage.sim.step(30);
    CHECK(stage.world().get<rp::Sprite>(hero).frame == 1 && stage.world().get(hero).ended);
    CHECK(ended.size() == 1 && ended[0].event.tag == "walk" && ended[0].to == hero);
    stage.world().get(hero).play("sway");
    stage.sim.step(30);
    CHECK(ended.size() == 1 && stage.world().get(hero).tag == "sway");
}

CASE(tweens_move_fields) {
    Stage stage;
    rp::World& world = stage.world();
    const auto& ended = stage.sim.log<rp::TweenEnded>();
    const auto door = world.spawn(rp::Transform{}, rp::Sprite{});
    const rp::TweenOptions once{.seconds = 1,
                                .ease = rp::Ease::linear,
                                .delay = 0,
                                .repeats = 0,
                                .ping_pong = false,
                                .then_destroy = false,
                                .name = "open"};
    const rp::Handle<rp::Tween> slide = rp::tween(world, door, world.get(door).position, {60, 0}, once);
    const auto spin = rp::tween(world, door, world.get(door).rotation, 1, {.repeats = rp::TweenOptions::forever});
    rp::tween(world, door, world.get<rp::Sprite>(door).tint, rp::Color{1, 2, 3});
    CHECK(world.get(slide).target == door);
    stage.sim.step(30);
    CHECK(near(stage.position(door), {30, 0}, 1.5f) && world.get<rp::Sprite>(door).tint == rp::Color{1, 2, 3});
    stage.sim.step(40);
    CHECK(stage.position(door).x == 60 && ended.at(1).event.name == "open" && !world.alive(slide) && world.alive(spin));
    CHECK(near(rp::eased(rp::Ease::in_quad, 0.5f), 0.25) && rp::eased(rp::Ease::out_bounce, 2) == 1);
}

CASE(bursts_come_and_go) {
    Stage stage;
    const auto burst = stage.world().spawn(rp::Transform{}, rp::Particles{.seconds = rp::Between{0.1f}});
    stage.world().spawn(rp::Transform{}, rp::Emitter{.particles = {.seconds = {9}}, .per_second = 10});
    stage.sim.step(60);
    CHECK(!stage.world().alive(burst) && near(stage.world().count<rp::Particles>(), 10, 1));
    CHECK(rp::Particles::max_count >= 100'000);
}

CASE(children_and_cameras_follow) {
    Stage stage;
    rp::World& world = stage.world();
    const auto hero = world.spawn(rp::Transform{{100, 50}, rp::pi / 2});
    const auto sword = world.spawn(rp::Parent{hero, {.position = {8, 0}}}, rp::Transform{});
    const auto eye = world.spawn(rp::Camera{.follow = hero, .lag = 5, .zoom = 2});
    stage.sim.step();
    CHECK(near(stage.position(sword), {100, 58}) && rp::Parent::max_depth >= 256);
    CHECK(near(rp::combined(world.get(hero), world.get(sword).local).position, {100, 58}));

    world.get(hero).position = {200, 50};
    world.send(rp::Teleported{}, {.to = hero});
    stage.sim.step();
    const rp::Camera camera = world.get(eye);
    const rp::Vec2 screen = world.screen_size();
    CHECK(near(camera.to_screen({201, 50}, screen), {34, 24}) && near(camera.to_world({34, 24}, screen), {201, 50}));
    CHECK(camera.screen_area(screen) == rp::Rect{0, 0, 64, 48} && near(camera.visible(screen).size(), {32, 24}));
    world.destroy(hero);
    stage.sim.step();
    CHECK(!world.alive(sword));
}

CASE(the_screen_fades) {
    Stage stage;
    const auto& out = stage.sim.log<rp::FadedOut>();
    const auto& in = stage.sim.log<rp::FadedIn>();
    const auto after = [&](int ticks) {
        stage.sim.step(ticks);
        return stage.world().get<rp::Fade>();
    };
    using Phase = rp::Fade::Phase;
    stage.world().send(rp::FadeOut{.reason = "door", .seconds = 0.5f, .color = {}, .stay = true});
    const rp::Fade half = after(15);
    CHECK(half.phase == Phase::closing && near(half.cover, 0.5, 0.1) && half.request.stay);
    CHECK(after(30).phase == Phase::covered && out.at(0).event.reason == "door");
    stage.world().send(rp::FadeIn{.seconds = 0.5f, .color = {}});
    CHECK(after(15).phase == Phase::opening && after(30).phase == Phase::clear && in.size() == 1);
}

} // namespace compat
