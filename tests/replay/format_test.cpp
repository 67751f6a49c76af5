#include "replay/playing.hpp"
#include "replay/recording_format.hpp"

#include <reprise/core/json.hpp>
#include <reprise/replay/recorder.hpp>
#include <reprise/replay/replay.hpp>

namespace old_game {

struct ListSlots {
    int page = 0;
};

} // namespace old_game

namespace reprise::test::replaying {

struct Walk {
    Vec2 at{};
};

inline Rulebook walking_game() {
    Rulebook rules;
    rules.first_scene<Walk>().action(Action{"aim"}, ActionKind::vector);
    rules.scene<Walk>().system([](World& world) { world.get<Walk>().at += world.input().direction(); });
    return rules;
}

class RecordingFormat : public testing::Test {
protected:
    RecordingFormat() {
        RunRecorder recorder{sim, file, {.game = "Walk"}};
        sim.start();
        for (Tick tick = 0; tick < 40; ++tick) {
            const InputFrame frame = frames.contains(tick) ? frames.at(tick) : InputFrame{};
            recorder.record(frame);
            sim.step(frame);
        }
        recorder.finish();
    }

    static Recording read(std::string_view bytes) { return detail::read_recording(detail::bytes_of(bytes), "a.rec"); }

    const std::map<Tick, InputFrame> frames{
        {0, {.actions = {{actions::right, {1, 0}}, {Action{"aim"}, {0.3f, -0.0f}, 3}}, .pointer = Vec2{-1e9f, 12.5f}}},
        {2,
         {.actions = {{Action{"aim"}, {-1, 0}}, {Action{"aim"}, {-0.0f, 0}}, {actions::up, {0.5f, 0}}},
          .pointer = Vec2{-3, 900.0625f}}},
        {3, {.pointer = Vec2{-0.0f, 0.01f}}},
        {4, {.pointer = Vec2{5, -1}}},
        {7, {.scroll = {0, -2}, .text = "é\b\n", .devices = {{2, true}, {2, false}}}},
        {9, {.slot_files = {{"auto", std::string{"\0\xff/home/#", 9}, "damaged"}}}},
        {11,
         {.pointer = Vec2{1, 1},
          .players = {{.edits = {TextEdit::cut, TextEdit::home}, .composition = "ね", .device = InputDevice::nintendo},
                      {.player = 7, .pointer = Vec2{0.3f, -0.0f}, .scroll = {0, 1}, .text = "hi", .composition = ""}},
          .touches = {{9, Vec2{3.5f, 4}}, {9}},
          .motion = {-7, 0.1f},
          .window = {WindowChange::focus_lost, WindowChange::close}}},
        {12, {.touches = {{0, Vec2{1, 2}}}}},
        {20,
         {.actions = {{actions::right, {}}}, .injections = {{Injection::Kind::state, "Walk", R"({"at":{"y":4}})"}}}}};
    TempDir folder;
    std::string file = folder / "a.rec";
    Assets assets;
    Simulation sim{walking_game(), {.seed = 9}};
};

TEST_F(RecordingFormat, HoldsEveryKindOfInputBitForBit) {
    const Recording recording = load_recording(file);
    EXPECT_EQ(to_json(recording.frames), to_json(frames));
    EXPECT_EQ(recording.options.seed, 9U);
    EXPECT_EQ(recording.final_hash, sim.hash());

    Replay replay{walking_game(), assets, recording};
    while (!replay.ended()) replay.step();
    EXPECT_EQ(replay.simulation().hash(), sim.hash());
    EXPECT_EQ(replay.diverged(), std::nullopt);
}

TEST_F(RecordingFormat, ASlotsFileSurvivesTheConversionToAScript) {
    const Script script{.frames = {{9, frames.at(9)}}};
    EXPECT_EQ(parse_script(format_script(script), "script", walking_game()), script);
}

TEST_F(RecordingFormat, ASlotThatRelease01HeldAsHexInAnEventIsLoaded) {
    sim.save(folder / "save");
    const Injection old{.type = "reprise::detail::SlotRead",
                        .json = R"({"slot":"quick","hex":")" + detail::to_hex(read_text(folder / "save")) + "\"}"};
    // Version 1 lays a tick out as version 2 does.
    detail::Bytes bytes, header;
    detail::begin_file({detail::recording_kind.magic, 1, {}, {}}, bytes);
    std::uint32_t crc = 0;
    std::size_t summed = 0;
    const auto add_text = [&](std::string_view text) {
        std::size_t size = text.size();
        for (; size >= 0x80; size >>= 7) bytes.push_back(static_cast<std::uint8_t>(size | 0x80));
        bytes.push_back(static_cast<std::uint8_t>(size));
        detail::append_bytes(bytes, detail::bytes_of(text));
    };
    const auto add_checksum = [&](int size) {
        crc = detail::crc_of(crc, std::span{bytes}.subspan(summed));
        for (int i = 0; i < size; ++i) bytes.push_back(static_cast<std::uint8_t>(crc >> (8 * i)));
        summed = bytes.size();
    };
    const detail::RecordingHeader fields;
    detail::write_described({}, detail::type_of<detail::RecordingHeader>(), &fields, header);
    bytes.push_back(1);
    add_text(detail::text_of(header));
    add_checksum(4);
    detail::append_bytes(bytes, detail::Bytes{128 + detail::has_injections, 0, 0, 1, 0});
    add_text(old.type);
    add_text(old.json);
    detail::append_bytes(bytes, detail::Bytes{0, 0});
    add_checksum(1);

    Replay replay{walking_game(), assets, read(detail::text_of(bytes))};
    replay.step();
    EXPECT_NE(sim.world().get<Walk>().at, Vec2{});
    EXPECT_EQ(replay.simulation().world().get<Walk>().at, sim.world().get<Walk>().at);

    const Script script = parse_script(format_script({.frames = {{0, {.injections = {old}}}}}), "old", walking_game());
    EXPECT_EQ(script.frames, replay.recording().frames);
}

TEST_F(RecordingFormat, AScriptMayNameAnEngineTypeAsRelease01Did) {
    const std::string line = R"(state reprise::detail::Soundscape {"volumes":{"music":0.5}})";
    const Script script = parse_script(line + "\n1 " + line, "old", walking_game());
    EXPECT_EQ(script.injections, script.frames.at(1).injections);
    Simulation played{walking_game()};
    script.play(played);
    EXPECT_THAT(played.dump(), HasSubstr(R"("music":0.5)"));
}

TEST_F(RecordingFormat, AShortNameInAScriptMeansTheGamesTypeThoughTheEngineHasGainedOneLikeIt) {
    Simulation played{walking_game()};
    const auto& heard = played.log<old_game::ListSlots>();
    parse_script(R"(1 event ListSlots {"page":3})", "old", walking_game()).play(played);
    ASSERT_EQ(heard.size(), 1);
    EXPECT_EQ(heard.front().event.page, 3);
}

TEST_F(RecordingFormat, AnHourOfAStickOrAMouseThatNeverRestsTakesUnderTwoMegabytes) {
    constexpr std::size_t ticks = 2160, hundredths = 100;
    detail::RecordingWriter stick{{}}, mouse{{}};
    stick.clear();
    mouse.clear();
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        const auto lean = static_cast<float>(tick % 127 + 1) / 128;
        stick.tick(0, {.actions = {{actions::left, {lean, 0}}, {actions::up, {1 - lean, 0}}}});
        mouse.tick(0, {.pointer = Vec2{lean * 376, lean * 208}});
    }
    EXPECT_LT(stick.bytes().size() * hundredths, 1'800'000U);
    EXPECT_LT(mouse.bytes().size() * hundredths, 1'800'000U);
}

TEST_F(RecordingFormat, CutAnywhereItHoldsAllItsWholeTicks) {
    const std::string whole = read_text(file);
    Tick last_end = 0;
    bool opens = false;
    for (std::size_t size = 1; size < whole.size(); size += size < whole.size() - 400 ? 41 : 1) {
        const std::string message = error_of([&] {
            const Tick end = read(whole.substr(0, size)).end;
            EXPECT_TRUE(end == last_end || end == last_end + 1) << size;
            last_end = end;
            opens = true;
        });
        EXPECT_THAT(message, HasSubstr(opens ? "no error" : "a.rec: it is cut short")) << size;
    }
    EXPECT_EQ(last_end, 40U);
}

TEST_F(RecordingFormat, ZerosFromAnywhereOnAsAfterAPowerCutAreTheSameAsACut) {
    const std::string whole = read_text(file);
    for (std::size_t size = whole.size() - 200; size < whole.size(); ++size) {
        const Tick whole_ticks = read(whole.substr(0, size)).end;
        // The rest of a tick may have been zeros anyway.
        EXPECT_THAT(read(whole.substr(0, size) + std::string(512, '\0')).end,
                    testing::AnyOf(whole_ticks, whole_ticks + 1));
    }
}

TEST_F(RecordingFormat, AnyChangedByteIsRefused) {
    const std::string whole = read_text(file);
    for (std::size_t i = 16; i < whole.size(); i += i < whole.size() - 400 ? 41 : 1) {
        for (const int bit : {1, 0x80}) {
            std::string changed = whole;
            changed[i] = static_cast<char>(changed[i] ^ bit);
            EXPECT_THAT(error_of([&] { read(changed); }), HasSubstr("a.rec: it is damaged")) << i;
        }
    }
}

TEST_F(RecordingFormat, AGameThatLostAnActionStillPlaysItAndSaysWhereItDiverges) {
    Rulebook later;
    later.first_scene<Walk>().scene<Walk>();
    Replay replay{later, assets, load_recording(file)};
    while (!replay.ended()) replay.step();
    EXPECT_EQ(replay.simulation().tick(), 40U);
    EXPECT_EQ(replay.diverged(), 0U);
    EXPECT_THAT(replay.warnings(), testing::ElementsAre("the game no longer has the action \"aim\""));
}

TEST_F(RecordingFormat, ARunThatGoesBackIsRecordedOnFromThere) {
    Replay first{walking_game(), assets, load_recording(file)};
    for (int i = 0; i < 10; ++i) first.step();
    RunRecorder recorder{first.simulation(), file, first.recording()};
    const InputFrame turn{.actions = {{actions::down, {1, 0}}}};
    recorder.record(turn);
    first.simulation().step(turn);
    recorder.finish();

    Replay second{walking_game(), assets, load_recording(file)};
    while (!second.ended()) second.step();
    EXPECT_EQ(second.simulation().tick(), 11U);
    EXPECT_EQ(second.simulation().hash(), first.simulation().hash());
    EXPECT_EQ(second.diverged(), std::nullopt);
}

} // namespace reprise::test::replaying
