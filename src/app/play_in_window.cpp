#include "app/play.hpp"

#include "app/frame_loop.hpp"
#include "app/injection.hpp"
#include "app/warn.hpp"

#include <reprise/core/error.hpp>
#include <reprise/platform/audio_device.hpp>
#include <reprise/platform/window.hpp>

#include <chrono>

namespace reprise {
namespace {

/// A run's sound on the default device, if there is one.
class Speaker {
public:
    explicit Speaker(Run& run)
        : soundtrack_(std::in_place, run.simulation(), MixerOptions{run.game().options().voices}) {
        try {
            device_.emplace(Mixer::rate, [this](std::span<float> samples) { soundtrack_->mix(samples); });
        } catch (const Error& error) {
            warn("{}; playing without sound", error.what());
            soundtrack_.reset();
        }
    }

    void update(const Settings& settings) {
        if (!soundtrack_) return;
        soundtrack_->set_volumes(volumes_of(settings));
        soundtrack_->update();
        device_->keep_playing();
    }

private:
    std::optional<Soundtrack> soundtrack_;
    std::optional<AudioDevice> device_;
};

class WindowedPlay {
public:
    explicit WindowedPlay(Run& run)
        : run_(run), window_({run.options().title, run.game().options().size}),
          presenter_(run.simulation(), screen_options_of(run.game())), speaker_(run),
          loop_(run, [this] { presenter_.before_tick(); }) {}

    void play() {
        run_.start();
        for (auto last = std::chrono::steady_clock::now(); !run_.ended();) {
            const auto now = std::chrono::steady_clock::now();
            take_input();
            loop_.advance(std::chrono::duration<double>(now - last).count());
            speaker_.update(settings());
            draw();
            last = now;
        }
        run_.finish();
        write_screenshot(run_, presenter_);
    }

private:
    const Settings& settings() { return run_.simulation().world().get<Settings>(); }

    void take_input() {
        const bool was_full_screen = window_.full_screen();
        for (const DeviceEvent& event : window_.poll()) loop_.take(event, window_.drawable_size());
        if (run_.takes_live_input()) agree_on_full_screen(window_.full_screen() != was_full_screen);
        if (window_.closed()) {
            run_.quit();
            loop_.tick();
        }
    }

    /// The player can switch by a key, which the window handles, or through the game's settings.
    void agree_on_full_screen(bool switched_by_key) {
        if (switched_by_key) {
            const std::string json = fmt::format(R"({{"full_screen":{}}})", window_.full_screen());
            loop_.inject(state_injection(detail::type_of<Settings>(), json));
        } else if (settings().full_screen != last_full_screen_setting_) {
            window_.set_full_screen(settings().full_screen);
        }
        last_full_screen_setting_ = settings().full_screen;
    }

    void draw() {
        if (const Vec2i drawable = window_.drawable_size(); drawable.x > 0 && drawable.y > 0) {
            presenter_.compose(loop_.fraction());
            presenter_.show(drawable);
        }
        window_.present();
    }

    Run& run_;
    Window window_;
    Presenter presenter_;
    Speaker speaker_;
    FrameLoop loop_;
    bool last_full_screen_setting_ = false;
};

} // namespace

void play_in_window(Run& run) { WindowedPlay{run}.play(); }

} // namespace reprise
