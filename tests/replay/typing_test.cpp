#include "replay/playing.hpp"
#include "support/desktop.hpp"

#include <reprise/replay/recording.hpp>

namespace reprise::test::replaying {

TEST(TypedText, EntersARunOnlyWhileTheGameTakesIt) {
    const Desktop desktop;
    for (const std::string taker : {"none", "field", "listener", "poller"}) {
        SCOPED_TRACE(taker);
        const TempDir folder;
        const std::string file = folder / "run.rec";
        Process game{
            desktop.here({game_file("faulty"), "--taker", taker, "--record", file, "--trace", folder / "trace"})};
        desktop.focus("Faulty");
        // Each key is bound, so that the trace tells when all before it has had its tick.
        const auto press = [&](const std::string& key) {
            const std::size_t before = read_text(folder / "trace").size();
            desktop.xdotool({"key", key});
            return eventually(
                [&] { return read_text(folder / "trace").find("ActionReleased", before) != std::string::npos; });
        };
        const auto recorded = [&] {
            std::string text;
            for (const auto& [tick, frame] : load_recording(file).frames) text += frame.text;
            return text;
        };
        desktop.xdotool({"type", "1234"});
        ASSERT_TRUE(press("Return"));
        desktop.xdotool({"type", "hello"});
        ASSERT_TRUE(taker == "none" || eventually([&] { return recorded().ends_with("hello"); }));
        // The first Escape only ends the editing of a field.
        if (taker == "field") desktop.xdotool({"key", "Escape", "sleep", "0.1"});
        ASSERT_TRUE(press("Escape"));
        desktop.xdotool({"type", "5678"});
        ASSERT_TRUE(press("Up"));
        game.signal(SIGINT);

        const Outcome played = game.wait();
        EXPECT_EQ(recorded(), taker == "none" ? "" : "hello");
        EXPECT_EQ(played.out, taker == "none" ? "" : "typed: hello\n");
        end_of("faulty", {"--replay", file});
    }
}

} // namespace reprise::test::replaying
