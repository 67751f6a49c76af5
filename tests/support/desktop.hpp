#pragma once

#include "support/process.hpp"

#include <chrono>
#include <thread>

namespace reprise::test {

/// Waits for something that another process brings about. False if it has not happened within a minute.
template <class F>
bool eventually(F&& has_happened) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!has_happened()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    return true;
}

/// An X server of a test's own (Xvfb), with real key presses and clicks from xdotool.
class Desktop {
public:
    Desktop() {
        if (!eventually([&] { return server_.output().ends_with('\n'); })) throw Error("Xvfb did not start");
    }
    ~Desktop() {
        // Unlike a kill, this lets it remove its socket.
        server_.signal(SIGTERM);
        server_.wait();
    }

    /// `command`, made to run on this desktop, with no sound and a home folder of its own.
    std::vector<std::string> here(std::vector<std::string> command) const {
        const std::string display = server_.output();
        command.insert(command.begin(),
                       {"env", "DISPLAY=:" + display.substr(0, display.size() - 1), "SDL_VIDEODRIVER=x11",
                        "SDL_AUDIODRIVER=dummy", "XDG_DATA_HOME=" + data_home_.path().string()});
        return command;
    }
    /// Where games that run here keep their players' folders.
    std::filesystem::path players_folders() const { return data_home_ / "reprise"; }

    /// Runs xdotool, and returns the last line that it printed: `xdotool({"key", "Return"})`.
    std::string xdotool(std::vector<std::string> words) const {
        words.insert(words.begin(), "xdotool");
        const Outcome outcome = run(here(std::move(words)));
        if (outcome.status != 0) throw Error("xdotool failed: " + outcome.err);
        return outcome.last_line();
    }

    /// Waits for the window with this title, gives it the keyboard, and returns its id.
    std::string focus(const std::string& title) const {
        Outcome found;
        const auto shown = [&] {
            found = run(here({"xdotool", "search", "--onlyvisible", "--name", title}));
            return found.status == 0;
        };
        if (!eventually(shown)) throw Error("no window named " + title + " appeared");
        xdotool({"windowfocus", "--sync", found.last_line()});
        return found.last_line();
    }

private:
    TempDir data_home_;
    Process server_{{"Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"}};
};

} // namespace reprise::test
