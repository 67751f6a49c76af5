#include "app/play.hpp"

#include "app/frame_loop.hpp"
#include "app/injection.hpp"
#include "app/warn.hpp"
#include "core/internal.hpp"

#include <reprise/platform/audio_device.hpp>
#include <reprise/platform/window.hpp>

#include <chrono>

namespace reprise {
namespace {

/// A run's sound on the default device, if there is one.
class Speaker {
public:
    explicit Speaker(Run& run)
        : soundtrack_(std::in_place, run.simulation(), SoundtrackOptions{run.game().options().voices}) {
        try {
            device_.emplace(Soundtrack::rate, [this](std::span<float> samples) { soundtrack_->mix(samples); });
        } catch (const Error& error) {
            warn("{}; playing without sound", error.what());
            soundtrack_.reset();
        }
    }

    /// Call it before a frame's ticks. Music keeps to real time, so it must find its place after a pause or a hurry.
    void set_speed(double speed) {
        if (soundtrack_ && speed != speed_ && (speed == 1 || speed_ == 0)) soundtrack_->skip();
        speed_ = speed;
    }

    void update(const Settings& settings) {
        if (!soundtrack_) return;
        soundtrack_->set_volumes(speed_ > 0 ? volumes_of(settings) : Volumes{0, 0, 0});
        soundtrack_->update();
        device_->keep_playing();
    }

private:
    std::optional<Soundtrack> soundtrack_;
    std::optional<AudioDevice> device_;
    double speed_ = 1;
};

InspectorOptions inspector_options(const Run& run) {
    return {run.options().inspect, run.options().rewind_megabytes << 20, detail::GameSetup::of(run.game()).panels};
}

class WindowedPlay {
public:
    explicit WindowedPlay(Run& run)
        : run_(run), window_({run.options().title, run.game().options().size}),
          presenter_(run.simulation(), screen_options_of(run.game())), speaker_(run),
          loop_(run, [this] { presenter_.before_tick(); }),
          inspector_(make_inspector(loop_, presenter_, screen_options_of(run.game()), inspector_options(run))) {
        if (run.options().inspect && !inspector_) fail("--inspect: this program was built without the inspector");
    }

    void play() {
        run_.take_slot_pictures([this] { return picture_of(presenter_); });
        run_.start();
        if (inspector_) inspector_->begin();
        for (auto last = std::chrono::steady_clock::now(); !finished();) {
            const auto now = std::chrono::steady_clock::now();
            take_input();
            speaker_.set_speed(inspector_ ? inspector_->speed() : 1);
            loop_.advance(std::chrono::duration<double>(now - last).count(), inspector_.get());
            speaker_.update(settings());
            draw();
            last = now;
        }
        if (inspector_) inspector_->leave();
        // If the window was closed in mid-run, the game gets a last tick in which to hear of it.
        run_.quit();
        loop_.tick();
        run_.finish();
        write_screenshot(run_, presenter_);
    }

private:
    const Settings& settings() { return run_.simulation().world().get<Settings>(); }
    bool finished() const { return window_.closed() || (inspector_ ? inspector_->finished() : run_.ended()); }

    void take_input() {
        const bool was_full_screen = window_.full_screen();
        for (DeviceEvent event : window_.poll()) {
            if (event.control == Control::f3 && event.level > 0) presenter_.show_physics(!presenter_.shows_physics());
            if (inspector_ && inspector_->take(event)) continue;
            const Vec2i drawable = window_.drawable_size();
            loop_.take(event, inspector_ ? inspector_->game_size(drawable) : drawable);
        }
        if (loop_.takes_live_input() && !loop_.in_past())
            agree_on_full_screen(window_.full_screen() != was_full_screen);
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
            inspector_ ? inspector_->draw(drawable, loop_.fraction()) : draw_game(drawable);
        }
        window_.present();
    }

    void draw_game(Vec2i drawable) {
        presenter_.compose(loop_.fraction());
        presenter_.show(drawable);
    }

    Run& run_;
    Window window_;
    Presenter presenter_;
    Speaker speaker_;
    FrameLoop loop_;
    std::unique_ptr<Inspector> inspector_;
    bool last_full_screen_setting_ = false;
};

} // namespace

void play_in_window(Run& run) { WindowedPlay{run}.play(); }

} // namespace reprise
