#include "save/counting_game.hpp"
#include "save/diff.hpp"
#include "save/load.hpp"
#include "sim/internal.hpp"

#ifdef __linux__
#include <sys/resource.h>
#endif

#include <csignal>

namespace reprise::test::saving {

class SaveFiles : public testing::Test {
protected:
    SaveFiles() { sim.step(25); }

    static detail::SaveFile save_of(Simulation& of) {
        return detail::make_save(detail::universe_of(of), detail::tree_of(of));
    }

    /// Why a file with these bytes does not load, which must leave the game as it was.
    std::string load_error(std::string_view bytes) {
        const std::uint64_t before = sim.hash();
        const std::string message = error_of([&] { detail::load_from_bytes(sim, detail::bytes_of(bytes), "a.save"); });
        EXPECT_EQ(sim.hash(), before);
        return message;
    }

    /// The same, for a file with a good checksum.
    std::string load_error_after(FunctionRef<void(detail::StateTree&)> tamper) {
        detail::SaveFile save = save_of(sim);
        tamper(save.contents.world);
        return load_error(detail::text_of(detail::pack_save(save)));
    }

    Simulation sim{counting_game(), {.seed = 5}};
    TempDir folder;
};

TEST_F(SaveFiles, KeepTicketsCausesSourcesPausedRulesAndHeldInput) {
    sim.press(actions::up);
    sim.step();
    sim.world().pause("bell");
    const std::uint64_t before = sim.hash();
    sim.save(folder / "save");
    EXPECT_EQ(sim.hash(), before);

    Simulation later{counting_game()}, cancelling{counting_game()};
    later.load(folder / "save");
    cancelling.load(folder / "save");
    EXPECT_EQ(later.options().seed, 5U);
    EXPECT_TRUE(cancelling.world().cancel(cancelling.world().get<Counting>().alarm));

    std::string trace, later_trace;
    const Observation first = sim.trace([&](std::string_view line) { trace += line; });
    const Observation second = later.trace([&](std::string_view line) { later_trace += line; });
    sim.step(10);
    later.step(10);
    EXPECT_THAT(trace, HasSubstr("counting_game.hpp"));
    EXPECT_EQ(later_trace, trace);
    EXPECT_EQ(later.hash(), sim.hash());
    EXPECT_EQ(later.world().get<Counting>().bells, 0);
    EXPECT_TRUE(later.world().input().held(actions::up));
}

TEST_F(SaveFiles, AnyCutOrChangedByteIsRefusedWithItsCause) {
    const std::string whole{detail::text_of(detail::pack_save(save_of(sim)))};
    EXPECT_EQ(load_error(""), "a.save: it is empty");
    for (std::size_t i = 1; i < whole.size(); i += i < 40 ? 1 : 37) {
        EXPECT_THAT(load_error(whole.substr(0, i)), HasSubstr("a.save: it is cut short")) << i;
        std::string changed = whole;
        changed[i] ^= 4;
        EXPECT_THAT(load_error(changed), HasSubstr(i < 12   ? "not a Reprise save"
                                                   : i < 16 ? "takes a newer one"
                                                            : "damaged"))
            << i;
    }
    EXPECT_THAT(load_error(whole + "\n"), HasSubstr("follow its end"));
    EXPECT_THAT(load_error("REPRISE-PLAY...."), HasSubstr("it is a recording, not a save; --replay opens it"));
}

TEST_F(SaveFiles, CountsAndIndicesAreCheckedBeforeUse) {
    using Image = detail::StateTree;
    static constexpr auto page = [](Image& image) -> auto& {
        return image.scenes[1].tables.edit()[0].edit().pages[0].edit();
    };
    static constexpr auto root = [](Image& image) -> auto& { return image.scenes[1].events.root.edit(); };
    static constexpr auto event = [](Image& image) { return detail::Shared{*image.scenes[1].events_in_order()[0]}; };
    const std::function<void(Image&)> tamperings[] = {
        [](Image& image) { page(image).rows.edit().entities[0].index = 99; },
        [](Image& image) { page(image).rows.edit().entities[1] = Entity{page(image).rows->entities[0]}; },
        [](Image& image) { page(image).rows.edit().inactive_rows = {2}; },
        [](Image& image) { page(image).columns[0].edit().bytes.pop_back(); },
        [](Image& image) { page(image).columns[0].edit().bytes.push_back(0); },
        [](Image& image) { page(image).columns.emplace_back(); },
        [](Image& image) { image.scenes[1].tables.edit()[0].edit().pages.emplace_back(); },
        [](Image& image) { image.free_slots.edit() = {detail::Shared{std::vector<std::uint32_t>{0}}}; },
        [](Image& image) { image.generations.edit()[0].edit().push_back(1); },
        [](Image& image) { image.generations.edit().emplace_back(); },
        [](Image& image) { image.scenes[1].now = 1'000'000'000'000; },
        [](Image& image) { image.scenes[0].events.set(event(image)->id, event(image)); },
        [](Image& image) { image.scenes[1].events.set(1, event(image)); },
        [](Image& image) { image.scenes[1].events.height = 99; },
        [](Image& image) { root(image).branches.push_back({15}); },
        [](Image& image) { image.scenes[1].clock_state.fraction = 1e30f; },
        [](Image& image) { image.scenes[1].scene = {}; },
        [](Image& image) { image.last_event = 0; },
        [](Image& image) { image.input.actions.push_back({actions::up, 8}); },
        [](Image& image) { image.scenes.clear(); },
    };
    for (const auto& tamper : tamperings)
        EXPECT_THAT(load_error_after(tamper), HasSubstr("a.save: it is damaged")) << &tamper - tamperings;
}

TEST_F(SaveFiles, AWorldThatIsFarLargerThanItsFileIsRefused) {
    const auto many_large = [](detail::StateTree& image) {
        detail::Shared<detail::ValueNode> large = image.scenes[0].state[0];
        large.edit().data.bytes.resize(1 << 20);
        image.scenes[0].state.assign(600, large);
    };
    EXPECT_THAT(load_error_after(many_large), HasSubstr("its world takes 600 MB; the limit is 512"));
    const auto wide = [](detail::StateTree& image) {
        image.scenes[0].tables.edit().emplace_back().edit().types.edit().resize(257);
    };
    EXPECT_THAT(load_error_after(wide), HasSubstr("an entity with more than 256 components"));
}

TEST_F(SaveFiles, AForgedCheckpointIsRefusedBeforeItChangesAnything) {
    request(sim, TakeCheckpoint{});
    detail::SaveFile save = save_of(sim);
    save.contents.checkpoints.begin()->second.worlds[0].edit().generations.edit()[0].edit().push_back(1);
    detail::load_from_bytes(sim, detail::pack_save(save), "a.save");
    const int marbles = sim.world().count<Marble>();
    EXPECT_THAT(error_of([&] { request(sim, RestoreCheckpoint{}); }), HasSubstr("it is damaged: an entity is missing"));
    EXPECT_EQ(sim.world().count<Marble>(), marbles);
}

TEST_F(SaveFiles, OneOfAnotherGameOrOfALaterVersionIsRefused) {
    Rulebook later = counting_game();
    later.migrations().changed<Marble>(3, [](Marble&) {});
    Simulation{later}.save(folder / "later");
    EXPECT_THAT(load_error(read_text(folder / "later")), HasSubstr("a newer version of the game wrote it"));

    Rulebook other;
    other.scene<Marble>();
    Simulation elsewhere{other};
    elsewhere.start(Marble{});
    elsewhere.save(folder / "other");
    EXPECT_THAT(load_error(read_text(folder / "other")), HasSubstr("it is of another game"));
}

TEST_F(SaveFiles, ACheckpointOfASceneThatIsGoneIsLeftOutAndNoted) {
    Rulebook earlier = counting_game();
    earlier.scene<Marble>();
    Simulation old{earlier};
    old.start(Marble{});
    request(old, TakeCheckpoint{});
    old.world().go_to(Counting{});
    old.step();
    request(old, TakeCheckpoint{});
    old.save(folder / "save");
    EXPECT_THAT(sim.load(folder / "save"),
                ElementsAre(HasSubstr("a checkpoint was not loaded: the game no longer has the scene")));
    EXPECT_EQ(sim.world().get<Saves>().checkpoints(), 1);
}

TEST_F(SaveFiles, EachFieldOfTheirFrameIsInTheManual) {
    const std::string manual = read_text(source_dir() / "docs/formats.md");
    detail::Schema schema;
    schema.add(detail::type_of<detail::SaveContents>());
    for (const detail::SavedType& type : schema.types()) {
        for (const detail::SavedField& field : type.fields) {
            EXPECT_NE(manual.find('`' + field.name + '`'), std::string::npos) << type.name << ": " << field.name;
        }
    }
}

TEST_F(SaveFiles, ReplaceTheOldOneUnderANameInAnyScript) {
    const std::string file = folder.write("Zoë 日本/игра 🎮.save", "old");
    sim.save(file);
    Simulation later{counting_game()};
    later.load(file);
    EXPECT_EQ(later.hash(), sim.hash());
}

#ifdef __linux__
TEST_F(SaveFiles, AFullDiskLeavesTheOldOneWhole) {
    sim.save(folder / "save");
    const std::string old = read_text(folder / "save");
    sim.step();
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit tight{100, limit.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string message = error_of([&] { sim.save(folder / "save"); });
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, handler);
    EXPECT_THAT(message, HasSubstr("save: cannot write it"));
    EXPECT_EQ(read_text(folder / "save"), old);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}
#endif

TEST_F(SaveFiles, DifferencesNameSceneEntityTypeAndField) {
    const detail::SaveFile before = save_of(sim);
    sim.world().each([&](Entity entity, Marble& marble) {
        if (marble.size == 20) marble.size = 21;
        if (marble.size == 10) sim.world().set_active(entity, false);
    });
    sim.world().get<Best>().ticks = 0;
    std::vector<std::string> lines;
    detail::each_difference(before, save_of(sim), [&](const std::string& line) { lines.push_back(line); });
    EXPECT_THAT(lines, ElementsAre("game-wide, Best.ticks: 25 -> 0", "Counting, entity 1, Marble.size: 20 -> 21",
                                   "Counting, entity 0, inactive: (absent) -> true"));
}

} // namespace reprise::test::saving
