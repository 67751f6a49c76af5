#include "app/helpers.hpp"
#include "app/run_setup.hpp"

#include <reprise/replay/recording.hpp>

#include <thread>

namespace reprise::test::app {

struct Achieved {
    Tick tick = 0;
};
struct Answered {
    int thread = 0;
    int number = 0;
};
struct Answers {
    std::vector<Answered> heard{};
    bool fragile = false;
};

/// The sample game, with an achievement on tick 5, and a service that answers on its third frame.
struct Served {
    Served() {
        game.state<Answers>();
        game.on([](World& world, const GameStarted&) { world.send(Achieved{}); });
        game.on([](World& world, const Answered& answer) { world.get<Answers>().heard.push_back(answer); });
        game.scene<Play>().system([](World& world) {
            if (world.run_tick() == 5) world.send(Achieved{5});
        });
        game.on([](World& world, const Achieved& achieved) {
            if (achieved.tick > 0 && world.get<Answers>().fragile) throw Error("it broke");
        });
        game.on_live([this](const Achieved& achieved) { achievements.push_back(achieved.tick); });
        game.on_frame([this](const World&, Mailbox& mailbox) {
            if (++frames == 3) mailbox.post(Answered{.number = 42});
        });
    }

    /// Returns the exit status.
    int run(const std::vector<std::string>& flags) const {
        std::vector<const char*> words{"sample", "--headless"};
        for (const std::string& flag : flags) words.push_back(flag.c_str());
        return game.run(static_cast<int>(words.size()), words.data());
    }

    TempDir folder;
    Game game = make_game();
    std::vector<Tick> achievements;
    int frames = 0;
};

TEST(Services, AnEventIsHeardOnceInAllOverALiveRunItsVerificationAndItsReplay) {
    Served served;
    const std::string file = served.folder / "run.rec";
    ASSERT_EQ(served.run({"--ticks", "20", "--verify", "--record", file}), 0);
    EXPECT_THAT(served.achievements, ElementsAre(0, 5));
    EXPECT_EQ(served.frames, 20);

    EXPECT_EQ(served.run({"--replay", file, "--verify", "--dump", served.folder / "dump"}), 0);
    EXPECT_THAT(read_text(served.folder / "dump"), HasSubstr(R"("number":42)"));
    const std::string script = served.folder.write("script", format_script(load_recording(file).script()));
    EXPECT_EQ(served.run({"--ticks", "20", "--script", script, "--dump", served.folder / "again"}), 0);
    EXPECT_EQ(read_text(served.folder / "again"), read_text(served.folder / "dump"));
    EXPECT_EQ(served.run({"--ticks", "20", "--monkey"}), 0);
    EXPECT_THAT(served.achievements, ElementsAre(0, 5));
    EXPECT_EQ(served.frames, 20);
}

TEST(Services, ARewindRepeatsNothingAndWhatIsPostedMeanwhileWaitsForANewTick) {
    Served served;
    RunSetup setup{served.game, {.headless = true}};
    setup.start();
    reprise::Run& run = setup.run();
    const Snapshot start = run.simulation().snapshot();
    for (int tick = 0; tick < 10; ++tick) run.tick();
    run.simulation().restore(start);
    served.game.mailbox().post(Answered{});
    for (int tick = 0; tick < 10; ++tick) run.repeat_tick({});
    EXPECT_THAT(run.simulation().world().get<Answers>().heard, IsEmpty());
    run.tick();
    EXPECT_EQ(run.simulation().world().get<Answers>().heard.size(), 1u);
    EXPECT_THAT(served.achievements, ElementsAre(0, 5));
}

TEST(Services, NothingIsHeardOfATickThatThrew) {
    Served served;
    const std::string script = served.folder.write("script", R"(1 state Answers {"fragile": true})");
    EXPECT_EQ(served.run({"--ticks", "20", "--script", script}), 2);
    EXPECT_THAT(served.achievements, ElementsAre(0));
}

TEST(Services, AFailedHeadlessRunIsRecordedWithItsPostsAndAsksTheServiceNothingAgain) {
    Served served;
    served.game.invariant("no answer came before tick 9", [](const World& world) {
        return world.run_tick() < 9 || world.get<Answers>().heard.empty();
    });
    const auto before = std::filesystem::current_path();
    std::filesystem::current_path(served.folder.path());
    EXPECT_EQ(served.run({"--ticks", "20"}), 1);
    EXPECT_EQ(served.run({"--replay", "failed-seed0-tick8.rec"}), 1);
    std::filesystem::current_path(before);
    EXPECT_THAT(served.achievements, ElementsAre(0, 5));
    EXPECT_EQ(served.frames, 9);
}

TEST(Services, PostsFromManyThreadsAllArriveEachThreadsInOrder) {
    Served served;
    RunSetup setup{served.game, {.headless = true}};
    setup.start();
    constexpr int threads = 4, posts = 500;
    std::vector<std::thread> posters;
    posters.reserve(threads);
    for (int thread = 0; thread < threads; ++thread) {
        posters.emplace_back([thread, mailbox = served.game.mailbox()] {
            for (int number = 0; number < posts; ++number) mailbox.post(Answered{thread, number});
        });
    }
    for (std::thread& poster : posters) {
        setup.run().tick();
        poster.join();
    }
    setup.run().tick();
    std::vector<int> counts(threads);
    for (const Answered& answer : setup.run().simulation().world().get<Answers>().heard)
        ASSERT_EQ(answer.number, counts[answer.thread]++);
    EXPECT_THAT(counts, testing::Each(posts));
}

TEST(Services, AFullMailboxSaysSoAndOneOutlivesItsGame) {
    const Mailbox by_count = make_game().mailbox(), by_size = make_game().mailbox();
    for (std::size_t i = 0; i < Mailbox::max_events; ++i) ASSERT_TRUE(by_count.post(QuitRequested{}));
    EXPECT_FALSE(by_count.post(QuitRequested{}));
    EXPECT_FALSE(by_size.post(TextTyped{std::string(Mailbox::max_bytes, 'a')}));
    EXPECT_TRUE(by_size.post(TextTyped{"\xff is not UTF-8"}));
}

} // namespace reprise::test::app
