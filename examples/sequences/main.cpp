// A boss fight as sequences: an entrance with a conversation, then attack patterns that change when it is hurt.
// Enter advances the text and Escape skips it. The arrows steer.
#include "assets.hpp"

#include <reprise/reprise.hpp>

#include <algorithm>
#include <numbers>

namespace rp = reprise;

namespace {

struct Arena {
    rp::Entity pilot{}, warden{};
};

struct Pilot {};
struct Warden {
    int health = 40;
};
struct Bullet {
    rp::Vec2 velocity{};
    bool hostile = true;
};
struct Hit {};

// Each names a sequence, and holds its locals.
struct Entrance {};
struct Fight {
    float angle = 0;
};
struct Glide {
    rp::Vec2 to{};
};
struct Autofire {};

void set_up(rp::World& world, Arena& arena) {
    arena.pilot = world.spawn(Pilot{}, rp::Transform{{60, 90}});
    arena.warden = world.spawn(Warden{}, rp::Transform{{340, 20}});
    rp::start_sequence(world, Entrance{}, arena.warden);
}

void fire_ring(rp::World& world, Fight& fight, const rp::Transform& at) {
    constexpr int count = 12;
    for (int i = 0; i < count; ++i) {
        const float angle = fight.angle + 2 * std::numbers::pi_v<float> * i / count;
        world.spawn(Bullet{rp::rotated({45, 0}, angle)}, rp::Transform{at.position});
    }
    fight.angle += 0.2f;
}

void fire_aimed(rp::World& world, const Arena& arena, const rp::Transform& at) {
    const rp::Vec2 way = world.get<const rp::Transform>(arena.pilot).position - at.position;
    world.spawn(Bullet{rp::normalized(way) * 90}, rp::Transform{at.position});
}

void start_fight(rp::World& world, const Arena& arena) {
    rp::start_sequence(world, Fight{}, arena.warden);
    rp::start_sequence(world, Autofire{}, arena.pilot);
}

void add_sequences(rp::Rules& scene) {
    const rp::Speaker warden{.name = rp::tr("The Warden"), .portrait = assets::warden, .far_side = true};
    const rp::Speaker pilot{.name = rp::tr("Ila"), .portrait = assets::pilot};

    scene.sequence<Glide>()
        .run([](rp::World& world, rp::Entity owner, const Glide& glide, rp::Transform& at) {
            rp::tween(world, owner, at.position, glide.to, {.seconds = 1.2f, .ease = rp::Ease::in_out_quad});
        })
        .until<rp::TweenEnded>();

    scene.sequence<Entrance>()
        .call(Glide{{250, 60}})
        .say(warden, rp::tr("[shake]Halt![/shake] Nobody has passed this gate in a thousand years."))
        .label("ask")
        .choose(warden, rp::tr("What do you want?"),
                {{rp::tr("What is behind it?"), rp::Steps{}.say(warden, rp::tr("I forget.")).go_to("ask")},
                 {rp::tr("To be the first"), rp::Steps{}.say(pilot, rp::tr("Then it is [wave]high time[/wave]."))}})
        .run("fight", start_fight);

    const auto rings = rp::Steps{}.repeat(4, rp::Steps{}.run(fire_ring).wait(0.3f));
    const auto burst = rp::Steps{}.repeat(6, rp::Steps{}.run(fire_aimed).wait(0.15f));
    scene.sequence<Fight>()
        .label("calm")
        .race({rp::Steps{}.loop(rp::Steps{}.then(rings).wait(1).then(burst).wait(1)),
               rp::Steps{}.until([](const Hit&, const Warden& it) { return it.health <= 20; })})
        .label("angry")
        .race({rp::Steps{}.loop(rp::Steps{}.call(Glide{{250, 140}}).call(Glide{{250, 40}})),
               rp::Steps{}.loop(rp::Steps{}.together({rings, burst}).wait(0.4f)),
               rp::Steps{}.until([](const Hit&, const Warden& it) { return it.health <= 0; })})
        .run("yield", [](rp::World& world, const Arena& arena) { rp::cancel_sequence(world, arena.pilot); })
        .say(warden, rp::tr("Very well. Mind the step."))
        .call(Glide{{340, 90}});

    scene.sequence<Autofire>().loop(rp::Steps{}.wait(0.25f).run([](rp::World& world, const rp::Transform& at) {
        world.spawn(Bullet{{200, 0}, false}, rp::Transform{at.position});
    }));
}

void steer(rp::World& world, Pilot, rp::Transform& at) {
    at.position += world.input().direction() * 80 * world.dt();
    at.position = {std::clamp(at.position.x, 4.0f, 316.0f), std::clamp(at.position.y, 4.0f, 176.0f)};
}

void fly(rp::World& world, const Arena& arena, rp::Entity entity, const Bullet& bullet, rp::Transform& at) {
    at.position += bullet.velocity * world.dt();
    const rp::Entity target = bullet.hostile ? arena.pilot : arena.warden;
    const bool hits =
        rp::distance(world.get<const rp::Transform>(target).position, at.position) < (bullet.hostile ? 4 : 12);
    if (hits) world.send(Hit{}, {.to = target});
    if (hits || !rp::Rect::at({}, world.screen_size()).contains(at.position)) world.destroy(entity);
}

void draw(const rp::World& world, rp::Canvas& canvas) {
    world.each([&](Pilot, const rp::Transform& at) { canvas.circle(at.position, 4, rp::Color::rgb(0x6fb556)); });
    world.each(
        [&](const Warden&, const rp::Transform& at) { canvas.circle(at.position, 12, rp::Color::rgb(0xe04e4a)); });
    world.each([&](const Bullet& bullet, const rp::Transform& at) {
        canvas.circle(at.position, 2, rp::Color::rgb(bullet.hostile ? 0xffd659 : 0xa3e0ea));
    });
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{{.title = "Sequences"}};
    rp::add_quick_save(game);
    add_sequences(game.scene<Arena>());
    game.scene<Arena>()
        .on_enter(set_up)
        .each(steer)
        .each(fly)
        .on([](rp::World&, const Hit&, Warden& warden) { --warden.health; })
        .on([](rp::World&, const Hit&, Pilot, rp::Transform& at) { at.position = {30, 90}; })
        .on([](rp::World& world, const rp::ActionPressed& press) {
            if (press.action == rp::actions::cancel) rp::skip_sequence(world, world.single<Entrance>());
        })
        .draw(draw);
    return game.run<Arena>(argc, argv);
}
