#include "inspector/web/replay_viewer.hpp"
#include "platform/internal.hpp"

namespace reprise {
namespace inspector {
namespace {

/// Steers an inspector's transport from the page's bar, for as long as the run is a replay.
class ReplayBar final : public Inspector {
public:
    ReplayBar(std::unique_ptr<Inspector> inspector, InspectedRun& run, ReplayBarOptions options)
        : inspector_(std::move(inspector)), run_(run), options_(std::move(options)) {
        transport().has_bar = true;
    }

    void begin() override { inspector_->begin(); }
    Transport& transport() override { return inspector_->transport(); }
    void take_over() override { inspector_->take_over(); }
    bool take(DeviceEvent& event) override { return inspector_->take(event); }
    Rect game_area(Vec2i drawable) const override { return inspector_->game_area(drawable); }
    bool is_open() const override { return inspector_->is_open(); }
    double speed() const override { return inspector_->speed(); }
    bool finished() const override { return !shown_ && inspector_->finished(); }
    void leave() override { inspector_->leave(); }

    void advance(int due_ticks) override {
        // The inspector has a way of its own to take over.
        if (shown_ && !run_.replaying()) hide();
        inspector_->advance(due_ticks);
        if (!shown_) return;
        // After the ticks, so that the next frame finds the game halted by a seek, and has the sound follow it.
        while (const auto request = replay_bar::next_request()) obey(*request);
        if (!takes_over_ || !transport().can_take_over()) return show();
        transport().paused = false;
        hide();
        take_over();
    }

    void draw(Vec2i drawable, float fraction) override {
        draw_error_.clear();
        try {
            inspector_->draw(drawable, fraction);
        } catch (const std::exception& error) {
            if (!shown_) throw;
            draw_error_ = fmt::format("The game cannot be drawn: {}", error.what());
            transport().paused = true;
        }
    }

private:
    void obey(const replay_bar::Request& request) {
        Transport& controls = transport();
        using enum replay_bar::Request::Kind;
        switch (request.kind) {
        case play: controls.paused = false; break;
        case pause: controls.paused = true; break;
        case seek: {
            const bool was_paused = controls.paused;
            controls.seek(request.tick);
            controls.paused = was_paused;
            break;
        }
        case take_over: takes_over_ = true; break;
        }
    }

    /// A line for each thing that has gone wrong.
    std::string errors() {
        std::string lines;
        const auto add = [&](std::string_view line) {
            if (!line.empty()) lines.append(lines.empty() ? "" : "\n").append(line);
        };
        add(run_.failure());
        if (transport().error() != run_.failure()) add(transport().error());
        if (const auto tick = transport().timeline().divergence())
            add(fmt::format("By tick {} the game ran differently from the first time: it has state outside the world.",
                            *tick));
        add(draw_error_);
        return lines;
    }

    void show() {
        const Transport& controls = transport();
        const std::string wrong = errors();
        if (controls.at_end() && !std::exchange(has_ended_, true))
            fmt::print("tick={} hash={:016x}\n", controls.tick(), controls.simulation().hash());
        replay_bar::show({.first = controls.timeline().first(),
                          .last = controls.last(),
                          .tick = controls.tick(),
                          .target = controls.target_tick(),
                          .ticks_per_second = controls.simulation().options().ticks_per_second,
                          .paused = controls.paused,
                          .inspecting = is_open(),
                          .matches = has_ended_ && options_.is_checked && wrong.empty(),
                          .errors = wrong.c_str(),
                          .warnings = options_.warnings.c_str()});
    }

    void hide() {
        shown_ = transport().has_bar = false;
        replay_bar::hide();
    }

    std::unique_ptr<Inspector> inspector_;
    InspectedRun& run_;
    ReplayBarOptions options_;
    std::string draw_error_;
    bool shown_ = true;
    bool has_ended_ = false;
    /// It waits for a seek to arrive.
    bool takes_over_ = false;
};

} // namespace
} // namespace inspector

void add_replay_bar(std::unique_ptr<Inspector>& inspector, InspectedRun& run, Presenter& presenter,
                    const ReplayBarOptions& options) {
    if (!inspector) inspector = std::make_unique<inspector::ReplayViewer>(run, presenter, options.rewind_bytes);
    inspector = std::make_unique<inspector::ReplayBar>(std::move(inspector), run, options);
}

} // namespace reprise
