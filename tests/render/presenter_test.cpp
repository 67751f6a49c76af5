#include <reprise/components/teleported.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/physics/joint.hpp>
#include <reprise/render/inset.hpp>
#include <reprise/render/presenter.hpp>
#include <reprise/sprite/animation.hpp>
#include <reprise/sprite/fade.hpp>
#include <reprise/sprite/parent.hpp>
#include <reprise/sprite/particles.hpp>
#include <reprise/sprite/sheet.hpp>

#include "render/test_renderer.hpp"
#include "sprite/stage.hpp"

namespace reprise::test::presenting {

struct Paused {};

Sprite dot(Color color, int layer = 0) { return {.size = {1, 1}, .origin = {}, .tint = color, .layer = layer}; }

/// A simulation on a small screen.
struct Theatre {
    explicit Theatre(
        Vec2i size = {8, 1}, FunctionRef<void(Rulebook&)> add_rules = [](Rulebook&) {})
        : sim(TestWorld::rulebook(add_rules), assets, {.screen_size = size}), presenter(sim, {size}) {
        sim.start();
    }

    World& world() { return sim.world(); }
    /// Runs a tick that begins with `change`.
    void tick(FunctionRef<void()> change = [] {}) {
        presenter.before_tick();
        change();
        sim.step();
    }
    Pixels picture(float fraction = 1) {
        presenter.compose(fraction);
        return presenter.capture();
    }
    std::string row(float fraction = 1) { return art_of(picture(fraction))[0]; }

    OffscreenContext context;
    Assets assets;
    Simulation sim;
    Presenter presenter;
};

TEST(Presenter, OutlinesShapesJointsAndContactsThroughTheCameraWhenAsked) {
    Theatre theatre({64, 64});
    theatre.world().get<Physics>().gravity = {0, 900};
    theatre.world().spawn(Camera{.center = {500, 0}});
    theatre.world().spawn(Transform{{500, 20.5f}}, Collider{Box{{200, 10}}});
    theatre.world().spawn(Transform{{490, 7}}, Body{}, Collider{});
    theatre.world().spawn(Transform{{520, -20}}, Body{}, Collider{Circle{5}}, Joint{});
    theatre.sim.step(10);
    EXPECT_EQ(count_of(theatre.picture(), black), 64 * 64);
    theatre.presenter.show_physics(true);
    const Pixels picture = theatre.picture();
    const Color fixed = Color::rgb(0x60e060), awake = Color::rgb(0xff80e0), joint = Color::rgb(0x40e0e0);
    EXPECT_EQ(picture.at(50, 57), fixed);
    EXPECT_GT(count_of(picture, awake), 40);
    EXPECT_EQ(picture.at(52, 12), joint);
    EXPECT_EQ(picture.at(30, 47), Color::rgb(0xff4040));
}

TEST(Presenter, DrawsSpritesAndWhatSticksToThemBetweenTicks) {
    Theatre theatre({8, 1}, [](Rulebook& book) {
        book.scene<MainScene>().draw([](const World& world, Canvas& canvas) {
            const auto hero = world.single<Transform>();
            canvas.rect(Rect::at(canvas.interpolated(hero, world.get(hero)).position + Vec2{1, 0}, {1, 1}), green);
        });
    });
    const auto hero = theatre.world().spawn(Transform{}, dot(red));
    theatre.tick([&] { theatre.world().get(hero).position.x = 4; });
    const std::uint64_t hash = theatre.sim.hash();
    EXPECT_EQ(theatre.row(0), "RG......");
    EXPECT_EQ(theatre.row(0.75f), "...RG...");
    EXPECT_EQ(theatre.row(1), "....RG..");
    EXPECT_EQ(theatre.sim.hash(), hash);
}

TEST(Presenter, DoesNotSmearAJumpARespawnOrARestore) {
    Theatre theatre;
    World& world = theatre.world();
    const auto hero = world.spawn(Transform{}, dot(red));
    world.spawn(Parent{hero, {{1, 0}}}, Transform{{1, 0}}, dot(green));
    const Snapshot start = theatre.sim.snapshot();
    theatre.tick([&] {
        world.get(hero).position.x = 6;
        world.send(Teleported{}, {.to = hero});
    });
    EXPECT_EQ(theatre.row(0.5f), "......RG");

    theatre.tick([&] { theatre.sim.restore(start); });
    EXPECT_EQ(theatre.row(0.5f), "RG......");

    theatre.tick([&] {
        theatre.world().destroy(hero);
        theatre.world().spawn(Transform{{4, 0}}, dot(blue));
    });
    EXPECT_EQ(theatre.row(0.5f), "....B...");
}

TEST(Presenter, SplitsTheScreenAmongCamerasInTheirOrder) {
    Theatre theatre;
    World& world = theatre.world();
    const auto one = world.spawn(Transform{{100, 0}}, dot(red));
    const auto two = world.spawn(Transform{{101, 0}}, dot(green, 5));
    world.spawn(Camera{.follow = two, .offset = {0, 0.5f}, .viewport = {4, 0, 4, 1}, .background = blue, .order = 1});
    world.spawn(
        Camera{.follow = one, .offset = {0, 0.5f}, .viewport = {0, 0, 6, 1}, .background = white, .last_layer = 4});
    EXPECT_EQ(theatre.row(), "WWWRBRGB");
    theatre.tick([&] { world.get(two).position.x = 103; });
    EXPECT_EQ(theatre.row(0.5f), "WWWRRBGB");
}

TEST(Presenter, AShakeMovesThePicture) {
    Theatre theatre({16, 16});
    theatre.world().spawn(Transform{}, dot(red));
    const auto camera = theatre.world().spawn(Camera{});
    const Art still = art_of(theatre.picture());
    int moved = 0;
    for (int i = 0; i < 10; ++i) {
        theatre.tick([&] { theatre.world().get(camera).shake = 6; });
        moved += art_of(theatre.picture()) != still;
        EXPECT_EQ(count_of(theatre.picture(), red), 1);
    }
    EXPECT_GE(moved, 8);
}

TEST(Presenter, AShakeShowsNothingOutsideTheBounds) {
    Theatre theatre({8, 8});
    theatre.world().spawn(Transform{}, Sprite{.size = {20, 20}, .origin = {}, .tint = red});
    const auto camera = theatre.world().spawn(Camera{.bounds = {0, 0, 20, 20}});
    for (int i = 0; i < 10; ++i) {
        theatre.tick([&] { theatre.world().get(camera).shake = 6; });
        EXPECT_EQ(count_of(theatre.picture(), red), 64);
    }
}

TEST(Presenter, StacksScenesAndSeesGameWideEntitiesThroughTheScenesCamera) {
    Theatre theatre({8, 1}, [](Rulebook& book) {
        book.scene<Paused>()
            .draw([](const World&, Canvas& canvas) { canvas.set_blend(Blend::erase); })
            .draw([](const World&, Canvas& canvas) { canvas.rect({0, 0, 1, 1}, white); });
    });
    World& world = theatre.world();
    world.spawn(Camera{.center = {104, 0.5f}});
    for (const float x : {100.0f, 102.0f}) world.spawn(Transform{{x, 0}}, dot(red, highest_layer));
    for (const float x : {102.0f, 103.0f}) world.game_wide().spawn(Transform{{x, 0}}, dot(green));
    theatre.tick([&] { world.push(Paused{}); });
    EXPECT_EQ(theatre.row(), "W.RG....");

    theatre.tick([&] { theatre.world().send(FadeOut{.seconds = 0, .color = blue}); });
    EXPECT_EQ(theatre.row(), "BBBBBBBB");
}

TEST(Presenter, SortsByYAndSkipsWhatIsHiddenOrInactive) {
    Theatre theatre({3, 1});
    World& world = theatre.world();
    const auto tall = [&](Color color, float y, float offset) {
        return world.spawn(Sprite{.size = {6, 40}, .tint = color, .y_sort = true, .sort_offset = offset},
                           Transform{{0, y}});
    };
    const auto front = tall(red, 1, 10);
    const auto middle = tall(green, 5, 0);
    tall(blue, 2, 0);
    EXPECT_EQ(theatre.row(), "RRR");
    world.get(front).visible = false;
    EXPECT_EQ(theatre.row(), "GGG");
    world.set_active(middle, false);
    EXPECT_EQ(theatre.row(), "BBB");
}

TEST(Presenter, PlacesATrimmedFrameAsIfItWereWholeFromAnAnimationsFirstMoment) {
    Theatre theatre;
    SpriteSheet content{theatre.assets.add("strip.png", pixels_of({"WRG"}))};
    content.frames = {{{0, 0, 1, 1}, {1, 1}}, {{1, 0, 2, 1}, {6, 1}, {1, 0}}};
    const Sheet sheet = theatre.assets.add("strip.sheet", content);
    const auto sprite =
        theatre.world().spawn(Sprite{.sheet = sheet, .origin = {0.5f, 0}}, Transform{{4, 0}}, Animation{.first = 1});
    EXPECT_EQ(theatre.row(), "..RG....");
    theatre.world().get(sprite).flip_x = true;
    EXPECT_EQ(theatre.row(), "....GR..");
}

TEST(Presenter, ParticlesFlyAndFallAsDescribed) {
    Theatre theatre({80, 40});
    const Particles shot{.count = 1,
                         .seconds = {2},
                         .speed = {60},
                         .spread = 0,
                         .color = red,
                         .end_tint = {},
                         .gravity = {0, 40},
                         .size = {1}};
    Particles slowed = shot;
    slowed.color = green;
    slowed.gravity = {};
    slowed.drag = 2;
    for (const Particles& particles : {shot, slowed}) theatre.world().spawn(Transform{}, particles);
    theatre.sim.step(59);
    theatre.tick();
    EXPECT_EQ(theatre.picture().at(60, 20), red);
    EXPECT_EQ(theatre.picture(0).at(59, 19), red);
    EXPECT_EQ(theatre.picture().at(26, 0), green);
}

TEST(Presenter, ARestoreWipesWhatTargetsHadGathered) {
    Theatre theatre({3, 1}, [](Rulebook& book) {
        book.scene<MainScene>().draw([](const World& world, Canvas& canvas) {
            const RenderTarget trail{"trail"};
            canvas.draw_to(trail, {}, [&] { canvas.rect({static_cast<float>(world.now()), 0, 1, 1}, red); });
            canvas.image(trail.image(), {}, {.origin = {}});
        });
    });
    const Snapshot start = theatre.sim.snapshot();
    EXPECT_EQ(theatre.row(), "R..");
    theatre.tick();
    EXPECT_EQ(theatre.row(), "RR.");
    EXPECT_EQ(theatre.presenter.stats().texture_bytes, (2048u * 2048 + 3) * 4);
    theatre.sim.restore(start);
    EXPECT_EQ(theatre.row(), "R..");
}

/// A theatre whose drawer shows a second run of the same rules, in which a red dot moves two pixels a tick.
struct PlayWithinAPlay {
    PlayWithinAPlay() {
        demo.start();
        demo.world().spawn(Camera{.center = {103, 0.5f}});
    }

    void draw(Canvas& canvas) {
        const auto step = [&] {
            demo.world().get(runner).position.x += 2;
            demo.step();
        };
        canvas.set_layer(-1);
        inset.draw(canvas, step, {.area = {1, 0, 6, 1}, .background = blue});
        if (canvas.size().x == 8) canvas.rect({0, 0, 2, 1}, white);
    }

    Theatre theatre{{8, 1}, [this](Rulebook& book) {
                        book.scene<MainScene>().draw([this](const World&, Canvas& canvas) { draw(canvas); });
                    }};
    Simulation demo{TestWorld::rulebook([this](Rulebook& book) {
                        book.scene<MainScene>().draw([this](const World&, Canvas& canvas) { draw(canvas); });
                    }),
                    theatre.assets,
                    {.screen_size = {6, 1}}};
    Handle<Transform> runner = demo.world().game_wide().spawn(Transform{{100, 0}}, dot(red, highest_layer));
    Inset inset{demo};
};

TEST(Inset, KeepsPaceWithTheSceneAndLiesOnItsLayerThroughItsOwnCamera) {
    PlayWithinAPlay play;
    play.theatre.world().spawn(Transform{{6, 0}}, dot(green));
    play.theatre.tick();
    EXPECT_EQ(play.theatre.row(0.5f), "WWRBBBG.");
    EXPECT_EQ(play.theatre.row(1), "WWBRBBG.");
    EXPECT_EQ(play.demo.tick(), 1u);
}

TEST(Inset, CatchesUpOnceAndSkipsLaterJumps) {
    PlayWithinAPlay play;
    play.theatre.sim.step(1000);
    play.theatre.presenter.compose();
    EXPECT_EQ(play.demo.tick(), 600u);
    for (const int ticks : {100, 3}) {
        play.theatre.sim.step(ticks);
        play.theatre.presenter.compose();
    }
    EXPECT_EQ(play.demo.tick(), 603u);
}

TEST(Inset, OneThatMakesAnotherWithoutEndIsAnError) {
    const Assets assets;
    Rulebook book;
    book.scene<MainScene>().draw([&](const World&, Canvas& canvas) {
        Simulation inner{book, assets};
        inner.start(MainScene{});
        Inset{inner}.draw(canvas, [] {});
    });
    Simulation outer{book, assets};
    outer.start(MainScene{});
    detail::FrameCanvas canvas(assets, {8, 8});
    EXPECT_THAT(error_of([&] { Inset{outer}.draw(canvas, [] {}); }), testing::HasSubstr("more than 16 deep"));
}

TEST(Inset, RefusesASimulationWithOtherAssets) {
    TestWorld stranger;
    const Assets assets;
    detail::FrameCanvas canvas(assets, {8, 8});
    EXPECT_THAT(error_of([&] { Inset{stranger.sim}.draw(canvas, [] {}); }), testing::HasSubstr("assets of its own"));
}

} // namespace reprise::test::presenting
