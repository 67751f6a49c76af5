// Entities, rules, events and scenes.
#include "stage.hpp"

namespace compat {

struct Health {
    int points = 3;
};
struct Frozen {};
struct Hit {
    int damage = 1;
};
struct Farewell {
    static constexpr bool outlives_sender = true;
};
struct Herald {
    struct News {
        using Publisher = Herald;
    };
    static void tell(rp::World& world) { world.send(rp::PublisherKey<Herald>{}, News{}); }
};
struct Shop {
    int price = 0;
};
struct Diary {
    std::string text{};
};

void note(rp::World& world, const char* word) { world.get<Diary>().text += word; }

CASE(entities_have_components) {
    Stage stage;
    rp::World& world = stage.world();
    const rp::Prefab zombie{Health{5}, rp::Transform{{1, 2}}};
    const rp::Handle<Health> first = world.spawn(zombie, Health{9});
    const rp::Entity second = world.spawn(zombie, Frozen{});
    CHECK(world.get(first).points == 9 && world.try_get(first) && world.get<Health>(second).points == 5);
    CHECK(world.count<Health>() == 2 && world.single<Frozen>() == second && !world.has<Frozen>(first));
    CHECK(first != second && (first < second || second < first) && !rp::Entity{});
    CHECK(second == rp::Entity{.index = second.index, .generation = second.generation});

    int points = 0;
    world.each([&](rp::Entity entity, Health& health, rp::Without<Frozen>) {
        points += health.points++;
        world.add(entity, Frozen{});
        CHECK(!world.has<Frozen>(entity));
    });
    world.remove<Frozen>(second);
    std::as_const(world).each([&](rp::Handle<Health> self, const Frozen* frozen) {
        if (frozen) points += std::as_const(world).get(self).points;
    });
    CHECK(points == 19);

    world.set_active(first, false);
    world.move(second, world.game_wide());
    CHECK(world.alive(first) && !world.active(first) && world.count<Health>() == 0);
    CHECK(world.game_wide().count<Health>() == 1);
    world.destroy(first);
    CHECK(!world.alive(first) && !world.try_get<Health>(first) && throws<rp::Error>([&] { world.get(first); }));
}

CASE(rules_run_by_stage_and_priority) {
    rp::Rulebook rules;
    rules.state(Diary{">"});
    rp::Rules& play = rules.scene<Play>();
    play.system([](rp::World& world) { note(world, "s"); }, {.stage = rp::Stage::settle})
        .system([](rp::World& world) { note(world, "l"); }, {.stage = rp::Stage::late})
        .system([](rp::World& world) { note(world, "p"); }, {.stage = rp::Stage::physics})
        .system([](rp::World& world) { note(world, "u"); }, rp::RuleOptions{"walk", 0, rp::Stage::update})
        .each([](rp::World& world, Health&) { note(world, "e"); }, {.name = "walk", .priority = 1})
        .system([](rp::World& world) { note(world, "i"); }, {.stage = rp::Stage::input});
    Stage stage{rules};
    stage.world().spawn(Health{});
    stage.sim.step();
    stage.world().pause("walk");
    CHECK(stage.world().paused("walk"));
    stage.sim.step();
    stage.world().resume("walk");
    stage.sim.step();
    CHECK(stage.world().get<Diary>().text == ">ieuplsiplsieupls");
}

CASE(events_reach_their_targets) {
    rp::Rulebook rules;
    rules.scene<Play>()
        .on([](rp::World& world, const Hit& hit, Health& health, rp::Other<Health> foe) {
            health.points -= hit.damage * foe->points;
            world.send(Farewell{}, {.from = foe});
            world.destroy(foe);
            Herald::tell(world);
        })
        .on([](rp::World& world, const Farewell&, rp::Other<Health> foe) {
            world.get<Play>().score = (*foe).points + foe.component->points;
        });
    Stage stage{rules};
    const std::vector<rp::Logged<Hit>>& hits = stage.sim.log<Hit>();
    rp::EventInfo news;
    const rp::Observation watching =
        stage.sim.observe<Herald::News>([&](const rp::World& world, const Herald::News&) { news = world.event(); });
    std::string trace;
    const rp::Observation tracing = stage.sim.trace([&](std::string_view line) { trace += line; });

    rp::World& world = stage.world();
    const auto hero = world.spawn(Health{10}), foe = world.spawn(Health{3});
    const rp::Ticket hit = world.send(Hit{2}, rp::Delivery{.after = 4, .to = hero, .from = foe, .cause = 1});
    CHECK(world.cancel(world.send(Hit{})));
    stage.sim.step(6);
    CHECK(world.get(hero).points == 4 && world.get<Play>().score == 6 && hits.size() == 1);
    CHECK(hits.at(0).event.damage == 2 && hits[0].id == hit.id() && hits[0].to == hero && hits[0].from == foe);
    CHECK(news.cause == hit.id() && news.tick == 4 && contains(news.source.file, "world.cpp"));
    CHECK(contains(trace, R"("type":"Hit")"));
}

CASE(scenes_form_a_stack) {
    rp::Rulebook rules;
    rules.state<Diary>().on([](rp::World& world, const rp::GameStarted&) { note(world, "start "); });
    rules.first_scene(Play{.score = 7});
    rules.everywhere().on_enter([](rp::World& world) { note(world, "enter "); });
    rules.scene<Shop>().on_leave([](rp::World& world) { note(world, "leave "); });
    rules.scene<Play>()
        .on([](rp::World& world, const rp::SceneResumed&) { note(world, "resume "); })
        .on([](rp::World& world, const Hit&) { note(world, "result "); });
    rp::Simulation sim{rules};
    const auto& requests = sim.log<rp::SceneChangeRequested>();
    const auto& entered = sim.log<rp::SceneEntered>();
    const auto& left = sim.log<rp::SceneLeft>();
    sim.start();

    sim.world().push(Shop{.price = 3}, rp::Below{.drawn = false, .ticks = true, .gets_input = false});
    sim.step();
    CHECK(sim.world().is<Shop>() && sim.world().get<Shop>().price == 3 && sim.world().get<Play>().score == 7);
    CHECK(sim.world().below()->ticks() && sim.visible_worlds().size() == 2);
    sim.world().pop(Hit{});
    sim.step(2);
    CHECK(sim.world().get<Diary>().text == "start enter enter leave resume result " && !sim.world().try_get<Shop>());
    sim.world().push(Shop{});
    sim.step();
    sim.world().pop();
    sim.step();
    sim.world().go_to(Shop{});
    sim.step();
    sim.world().reset_to(Play{});
    sim.step();
    CHECK(requests.size() == 6 && requests[0].event.change == rp::SceneChange::push &&
          requests[0].event.scene == "Shop");
    CHECK(requests.at(1).event.change == rp::SceneChange::pop && requests.at(4).event.change == rp::SceneChange::go_to);
    CHECK(requests.at(5).event.change == rp::SceneChange::reset_to && !sim.world().below());
    CHECK(entered.at(0).event.scene == "Play" && left.at(0).event.scene == "Shop");

    sim.world().send(rp::QuitRequested{});
    sim.step();
    CHECK(sim.quit_requested());
}

CASE(a_scene_has_a_clock) {
    const rp::SimulationOptions options{.seed = 7, .screen_size = {64, 48}, .ticks_per_second = 50, .injections = {}};
    rp::Simulation sim{empty_game(), options};
    sim.start(Play{});
    CHECK(near(sim.world().dt(), 0.02) && sim.world().screen_size() == rp::Vec2{64, 48} && sim.options().seed == 7);
    CHECK(sim.world().random("loot").bits() == rp::Random::seeded(7, "loot").bits());
    sim.world().clock() = rp::Clock{.scale = 2, .held = false, .held_for = 0};
    sim.step(5);
    sim.world().clock().held = true;
    sim.step(5);
    CHECK(sim.world().now() == 10 && sim.world().run_tick() == 10 && sim.tick() == 10 && !sim.world().ticks());
}

CASE(a_broken_invariant_stops_the_run) {
    rp::Rulebook rules;
    rules.scene<Play>()
        .invariant("nobody is frozen", [](const rp::World& world) { return world.count<Frozen>() == 0; })
        .invariant("health is not negative", [](const Health& health) { return health.points >= 0; });
    Stage stage{rules};
    const auto hero = stage.world().spawn(Health{0});
    stage.sim.step();
    stage.world().get(hero).points = -1;
    CHECK(throws<rp::BrokenInvariant>([&] { stage.sim.step(); }));
}

} // namespace compat
