#include "app/device_output.hpp"

#include "app/injection.hpp"
#include "app/text_focus.hpp"
#include "platform/internal.hpp"
#include "world/internal.hpp"

#include <reprise/render/scaling.hpp>

#include <algorithm>

namespace reprise {
namespace {

/// Of an icon and of a cursor.
constexpr int longest_image_side = 256;

/// Each pixel is the mean of those that it covers, so an enlarged picture keeps its hard edges.
Pixels resized(const Pixels& source, Vec2i size) {
    Pixels result{size.x, size.y, std::vector<Color>(static_cast<std::size_t>(size.x) * size.y)};
    for (int y = 0; y < size.y; ++y) {
        const int top = y * source.height / size.y, bottom = std::max(top + 1, (y + 1) * source.height / size.y);
        for (int x = 0; x < size.x; ++x) {
            const int left = x * source.width / size.x, right = std::max(left + 1, (x + 1) * source.width / size.x);
            int red = 0, green = 0, blue = 0, alpha = 0;
            for (int row = top; row < bottom; ++row) {
                for (int column = left; column < right; ++column) {
                    const Color color = source.at(column, row);
                    red += color.r * color.a;
                    green += color.g * color.a;
                    blue += color.b * color.a;
                    alpha += color.a;
                }
            }
            const auto mean = [](int sum, int weight) {
                return static_cast<std::uint8_t>(weight > 0 ? sum / weight : 0);
            };
            result.at(x, y) = {mean(red, alpha), mean(green, alpha), mean(blue, alpha),
                               mean(alpha, (right - left) * (bottom - top))};
        }
    }
    return result;
}

/// Enlarged by a whole factor up to `scale`, or else reduced, so that no side is longer than `longest_image_side`.
Pixels fitted(const Pixels& source, int scale) {
    const int longest = std::max({source.width, source.height, 1});
    if (longest <= longest_image_side) {
        scale = std::min(scale, longest_image_side / longest);
        return resized(source, {source.width * scale, source.height * scale});
    }
    return resized(source, {std::max(1, source.width * longest_image_side / longest),
                            std::max(1, source.height * longest_image_side / longest)});
}

/// From 0 to 1. NaN gives 0.
float fraction_of(float value) { return value > 0 ? std::min(value, 1.f) : 0; }

} // namespace

DeviceOutput::DeviceOutput(RunSetup& setup, Window& window, const Controller& controller)
    : setup_(setup), run_(setup.run()), window_(window), controller_(controller),
      events_(run_.simulation(), listeners()), title_(setup.options().title) {
    run_.add_consumer(events_);
    if (const Image icon = setup.game().options().icon)
        window_.set_icon(fitted(world().assets().get(icon), longest_image_side));
}

std::vector<detail::LiveListener> DeviceOutput::listeners() {
    return {detail::live_listener([this](const Rumble& rumble) {
                if (run_.played_live()) add_rumble(rumble);
            }),
            detail::live_listener([this](const SetClipboard& request) {
                if (run_.played_live()) window_.set_clipboard(request.text);
            }),
            detail::live_listener([this](const ClipboardRequested&) {
                if (run_.played_live()) ++clipboard_requests_;
                answer_clipboard();
            })};
}

void DeviceOutput::update(double seconds, Rect area, bool inspecting) {
    const auto* own_title = world().try_get<WindowTitle>();
    const std::string& title = own_title && !own_title->text.empty() ? own_title->text : setup_.options().title;
    if (title != title_) window_.set_title(title_ = title);
    window_.set_vsync(world().get<Settings>().vsync);

    const GameOptions& game = setup_.game().options();
    const Vec2i size{static_cast<int>(area.width), static_cast<int>(area.height)};
    const Rect box = area.empty() ? Rect{} : letterbox(game.size, size, game.scaling);
    const Rect screen = Rect::at(area.position() + box.position(), box.size());
    const bool playing = run_.takes_live_input() && !run_.in_past();
    const Cursor* cursor = playing && !inspecting ? detail::state_with_input<Cursor>(world()) : nullptr;
    show_cursor(cursor ? *cursor : Cursor{}, screen.width / static_cast<float>(game.size.x));
    set_text_mode(seconds, screen, playing, inspecting);

    if (!playing) clipboard_requests_ = 0;
    answer_clipboard();

    if (!playing) rumbles_.clear();
    // Each runs for one frame at least, so the time that has passed counts from the next.
    for (int player = 0; player < game.players; ++player) run_motors(player);
    for (Rumble& rumble : rumbles_) rumble.seconds = std::min(rumble.seconds, 60.f) - static_cast<float>(seconds);
    std::erase_if(rumbles_, [](const Rumble& rumble) { return rumble.seconds <= 0; });
}

void DeviceOutput::show_cursor(const Cursor& cursor, float scale) {
    window_.set_relative_mouse(cursor.relative);
    ShownCursor wanted{cursor.shape};
    if (cursor.image && cursor.shape != CursorShape::hidden)
        wanted = {cursor.shape, cursor.image, cursor.hotspot, std::max(1, static_cast<int>(scale))};
    if (std::exchange(cursor_, wanted) == wanted) return;
    if (!wanted.image) return window_.set_cursor(wanted.shape);
    const Pixels& image = world().assets().get(wanted.image);
    const Pixels shown = fitted(image, wanted.scale);
    const auto scaled = [](int at, int from, int to) { return std::clamp(at, 0, from) * to / std::max(from, 1); };
    window_.set_cursor(shown, {scaled(cursor.hotspot.x, image.width, shown.width),
                               scaled(cursor.hotspot.y, image.height, shown.height)});
}

void DeviceOutput::set_text_mode(double seconds, Rect screen, bool playing, bool inspecting) {
    // A game may read text on only some of its ticks.
    seconds_of_text_ = has_read_text(world()) ? 1 : std::max(0.0, seconds_of_text_ - seconds);
    const auto field = playing ? text_focus(world()) : std::nullopt;
    const bool was_editing = std::exchange(editing_, field && field->editing);
    if (field) {
        // Starting anew brings back an on-screen keyboard that a player with no keys has dismissed.
        const bool has_keys = world().input(field->player).device() == InputDevice::keyboard;
        if (editing_ && !was_editing && !has_keys && world().input(field->player).composition().empty())
            window_.set_text_mode(TextMode::keys);
        const Vec2 scale = screen.size() / Vec2(setup_.game().options().size);
        window_.set_text_mode(TextMode::field,
                              Rect::at(screen.position() + field->area.position() * scale, field->area.size() * scale));
    } else {
        const bool takes_text =
            inspecting || seconds_of_text_ > 0 || has_text_listener(world()) || shows_text_field(world());
        window_.set_text_mode(takes_text ? TextMode::keys : TextMode::off);
    }
}

void DeviceOutput::answer_clipboard() {
    if (clipboard_requests_ == 0 || !current_window::fetch_clipboard()) return;
    for (; clipboard_requests_ > 0; --clipboard_requests_)
        run_.inject(event_injection(ClipboardRead{window_.clipboard()}));
}

void DeviceOutput::add_rumble(const Rumble& rumble) {
    if (rumble.seconds > 0) return rumbles_.push_back(rumble);
    std::erase_if(rumbles_, [&](const Rumble& running) { return running.player == rumble.player; });
}

void DeviceOutput::run_motors(int player) {
    const std::optional<int> pad = controller_.gamepad_of(player);
    Motors wanted{pad.value_or(-1)};
    if (pad && is_gamepad(world().input(player).device())) {
        const float scale = fraction_of(world().get<Settings>().rumble);
        for (const Rumble& rumble : rumbles_) {
            if (rumble.player != player) continue;
            wanted.strong = std::max(wanted.strong, fraction_of(rumble.strong) * scale);
            wanted.weak = std::max(wanted.weak, fraction_of(rumble.weak) * scale);
        }
    }
    const Motors before = std::exchange(motors_[player], wanted);
    const auto runs = [](const Motors& motors) { return motors.strong > 0 || motors.weak > 0; };
    if (runs(before) && (!runs(wanted) || before.pad != wanted.pad)) window_.rumble(before.pad, 0, 0, 0);
    // It is renewed on each frame, so that it soon stops if the game hangs.
    if (runs(wanted)) window_.rumble(wanted.pad, wanted.strong, wanted.weak, 0.25f);
}

} // namespace reprise
