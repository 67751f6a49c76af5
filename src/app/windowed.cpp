#include "app/frontend.hpp"

#include "app/audio_output.hpp"
#include "app/device_output.hpp"
#include "app/frame_loop.hpp"
#include "app/injection.hpp"
#include "app/language.hpp"
#include "app/warn.hpp"
#include "core/internal.hpp"
#include "platform/internal.hpp"

#include <reprise/platform/window.hpp>

#include <chrono>

namespace reprise {
namespace {

ReplayBarOptions replay_bar_options(const Replay& replay, std::size_t rewind_bytes) {
    const Recording& recording = replay.recording();
    ReplayBarOptions options{rewind_bytes, recording.final_hash && recording.checked_from <= recording.begin};
    std::vector<std::string> warnings = replay.warnings();
    if (!recording.final_hash) warnings.emplace_back("it is cut short, as by a crash, so its end cannot be checked");
    for (const std::string& warning : warnings)
        options.warnings += fmt::format("{}About this recording: {}.", options.warnings.empty() ? "" : "\n", warning);
    return options;
}

/// It consumes ticks to note where things stood before each, for interpolation.
class WindowedFrontend final : public Frontend, TickConsumer {
public:
    explicit WindowedFrontend(RunSetup& setup)
        : run_(setup.run()), window_({setup.options().title, setup.game().options().size}),
          presenter_(run_.simulation(), screen_options_of(setup.game())),
          audio_(run_.simulation(), setup.game().options().voices), loop_(setup),
          output_(setup, window_, loop_.controller()) {
        const RunOptions& flags = setup.options();
        inspector_ =
            make_inspector(run_, presenter_, screen_options_of(setup.game()),
                           {flags.inspect, flags.rewind_megabytes << 20, detail::GameSetup::of(setup.game()).panels});
        if (flags.inspect && !inspector_) fail("--inspect: this program was built without the inspector");
        run_.add_consumer(*this);
        setup.start(&presenter_);
        page_language_.follow(run_.simulation().world());
        if (const Replay* replay = setup.replay())
            add_replay_bar(inspector_, run_, presenter_, replay_bar_options(*replay, flags.rewind_megabytes << 20));
        if (inspector_) inspector_->begin();
    }

    bool frame() override {
        if (finished()) return false;
        if (const Activity activity = current_activity(); activity != Activity::running) return suspend(activity);
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double> elapsed = now - last_frame_.value_or(now);
        last_frame_ = now;

        take_input();
        audio_.set_speed(inspector_ ? inspector_->speed() : 1);
        loop_.advance(elapsed.count(), inspector_.get());
        audio_.update(settings());
        output_.update(elapsed.count(), game_area(), inspector_ && inspector_->is_open());
        page_language_.follow(run_.simulation().world());
        draw();
        return !finished();
    }

    void end_run() override {
        if (inspector_) inspector_->leave();
        run_.quit();
        run_.finish();
    }

private:
    void before_tick(Run&) override { presenter_.before_tick(); }
    void before_repeat(Run&) override { presenter_.before_tick(); }

    const Settings& settings() { return run_.simulation().world().get<Settings>(); }
    bool finished() const { return window_.closed() || (inspector_ ? inspector_->finished() : run_.ended()); }

    Rect game_area() const {
        const Vec2i drawable = window_.drawable_size();
        return inspector_ ? inspector_->game_area(drawable) : Rect::at({}, Vec2(drawable));
    }

    /// A frame in which no time passes. The first after it starts the clock afresh, so nothing is caught up on.
    bool suspend(Activity activity) {
        last_frame_.reset();
        take_input();
        // The game hears that it has lost the focus, and may save.
        if (activity == Activity::hiding) loop_.tick_and_store(inspector_.get());
        // The page halts a hidden tab's sound where it is.
        if (activity == Activity::context_lost) audio_.set_speed(0);
        audio_.update(settings());
        return !finished();
    }

    /// Otherwise the window just closes, for no tick would soon bring an answer that counts.
    bool game_answers_close() const {
        const bool is_halted = inspector_ && (inspector_->is_open() || inspector_->speed() == 0);
        return run_.takes_live_input() && !run_.in_past() && !run_.ignores_quit() && !is_halted;
    }

    void take_input() {
        for (DeviceEvent event : window_.poll()) {
            if (event.control == Control::f3 && event.level > 0) presenter_.show_physics(!presenter_.shows_physics());
            if (event.kind == DeviceEvent::Kind::window && event.window == WindowChange::close) {
                if (!game_answers_close()) continue;
                window_.keep_open();
            }
            if (inspector_ && inspector_->take(event)) continue;
            const Rect area = game_area();
            loop_.take(event, {static_cast<int>(area.width), static_cast<int>(area.height)});
        }
        if (run_.takes_live_input() && !run_.in_past()) sync_full_screen(window_.full_screen() != was_full_screen_);
        was_full_screen_ = window_.full_screen();
    }

    /// The player can switch in ways that the window or the browser handles, or through the game's settings.
    void sync_full_screen(bool window_switched) {
        if (window_switched) {
            const std::string json = fmt::format(R"({{"full_screen":{}}})", window_.full_screen());
            run_.inject(state_injection(detail::type_of<Settings>(), json));
        } else if (settings().full_screen != last_full_screen_setting_) {
            window_.set_full_screen(settings().full_screen);
        }
        last_full_screen_setting_ = settings().full_screen;
    }

    void draw() {
        const Vec2i drawable = window_.drawable_size();
        const bool visible = drawable.x > 0 && drawable.y > 0;
        if (visible && inspector_) {
            inspector_->draw(drawable, loop_.fraction());
        } else if (visible) {
            presenter_.compose(loop_.fraction());
            presenter_.show(drawable);
        }
        window_.present();
    }

    Run& run_;
    Window window_;
    Presenter presenter_;
    AudioOutput audio_;
    FrameLoop loop_;
    DeviceOutput output_;
    PageLanguage page_language_;
    std::unique_ptr<Inspector> inspector_;
    std::optional<std::chrono::steady_clock::time_point> last_frame_;
    bool was_full_screen_ = false;
    bool last_full_screen_setting_ = false;
};

} // namespace

std::unique_ptr<Frontend> start_windowed(RunSetup& setup) { return std::make_unique<WindowedFrontend>(setup); }

} // namespace reprise
