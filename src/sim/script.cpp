#include <reprise/sim/script.hpp>

#include <reprise/core/json.hpp>
#include <reprise/sim/simulation.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace reprise {
namespace {

/// `text` as one word of a script: in quotes, unless it plainly needs none.
std::string script_word(const std::string& text) {
    const auto plain = [](char character) {
        return character > ' ' && character <= '~' && character != '"' && character != '#';
    };
    return !text.empty() && std::ranges::all_of(text, plain) ? text : to_json(text);
}

std::string player_words(int player) { return player == 0 ? "" : fmt::format(" player {}", player); }

std::string action_words(const ActionChange& change) {
    const std::string_view name = change.action.name.view();
    if (change.value == Vec2{}) return fmt::format("release {}", name);
    if (change.value.y != 0) return fmt::format("set {} {} {}", name, change.value.x, change.value.y);
    if (change.value.x == 1) return fmt::format("press {}", name);
    return fmt::format("set {} {}", name, change.value.x);
}

std::string injection_words(const Injection& injection) {
    std::string words = injection.kind == Injection::Kind::event ? "event " : "state ";
    words += script_word(injection.type);
    if (injection.entity) words += fmt::format(" entity {} {}", injection.entity.index, injection.entity.generation);
    if (injection.json == "{}") return words;
    // JSON that has several lines, a comment or a # goes in quotes as a whole.
    const bool plain = injection.json.starts_with('{') && injection.json.ends_with('}') &&
                       injection.json.find_first_of("\r\n#") == std::string::npos;
    return words + " " + (plain ? injection.json : to_json(injection.json));
}

/// An enumerator's name.
template <class Enum>
std::string enumerator_word(Enum value) {
    const std::string quoted = to_json(value);
    return quoted.starts_with('"') ? quoted.substr(1, quoted.size() - 2) : quoted;
}

std::vector<std::string> player_lines(const PlayerInput& input) {
    std::vector<std::string> lines;
    if (input.device) lines.push_back("device " + enumerator_word(*input.device));
    if (input.pointer) lines.push_back(fmt::format("pointer {} {}", input.pointer->x, input.pointer->y));
    if (input.scroll != Vec2{}) lines.push_back(fmt::format("scroll {} {}", input.scroll.x, input.scroll.y));
    if (!input.text.empty()) lines.push_back("text " + to_json(input.text));
    for (const TextEdit edit : input.edits) lines.push_back("edit " + enumerator_word(edit));
    if (input.composition) lines.push_back("compose " + to_json(*input.composition));
    for (std::string& line : lines) line += player_words(input.player);
    return lines;
}

std::string touch_words(const TouchChange& change) {
    if (!change.position) return fmt::format("lift {}", change.finger);
    return fmt::format("touch {} {} {}", change.finger, change.position->x, change.position->y);
}

std::string window_words(WindowChange change) {
    if (change == WindowChange::close) return "close";
    return change == WindowChange::focus_lost ? "focus lost" : "focus gained";
}

/// `released` actions at the frame's start were written as taps on the tick before. Returns the same for `next`.
std::size_t write_frame(Tick tick, const InputFrame& frame, std::size_t released, std::span<const ActionChange> next,
                        std::string& out) {
    const auto line = [&](const std::string& words) { out += fmt::format("{} {}\n", tick, words); };
    if (frame.empty()) line("wait");
    for (const DeviceChange& change : frame.devices) {
        line((change.joined ? "join" : "leave") + player_words(change.player));
    }
    if (frame.pointer) line(fmt::format("pointer {} {}", frame.pointer->x, frame.pointer->y));
    if (frame.scroll != Vec2{}) line(fmt::format("scroll {} {}", frame.scroll.x, frame.scroll.y));
    std::size_t taps = 0;
    for (const ActionChange& change : std::span{frame.actions}.subspan(released)) {
        const bool tap = change.value == Vec2{1, 0} && taps < next.size() &&
                         next[taps] == ActionChange{change.action, {}, change.player};
        line((tap ? fmt::format("tap {}", change.action.name.view()) : action_words(change)) +
             player_words(change.player));
        taps += tap;
    }
    if (!frame.text.empty()) line("text " + to_json(frame.text));
    for (const PlayerInput& input : frame.players) {
        for (const std::string& words : player_lines(input)) line(words);
    }
    for (const TouchChange& change : frame.touches) line(touch_words(change));
    if (frame.motion != Vec2{}) line(fmt::format("motion {} {}", frame.motion.x, frame.motion.y));
    for (const WindowChange change : frame.window) line(window_words(change));
    for (const Injection& injection : frame.injections) line(injection_words(injection));
    for (const detail::SlotFile& file : frame.slot_files) line("slot " + to_json(file));
    return taps;
}

} // namespace

void Script::play(Simulation& simulation, std::optional<Tick> until) const {
    const InputFrame nothing;
    while (simulation.tick() < until.value_or(end())) {
        const auto found = frames.find(simulation.tick());
        simulation.step(found == frames.end() ? nothing : found->second);
    }
}

std::string format_script(const Script& script) {
    std::string text;
    if (script.seed) text += fmt::format("seed {}\n", *script.seed);
    for (const auto& [name, value] : script.flags) {
        text += fmt::format("flag {} {}\n", script_word(name), script_word(value));
    }
    if (script.ignores_quit) text += "ignore quit\n";
    if (script.ignores_services) text += "ignore services\n";
    for (const Injection& injection : script.injections) text += injection_words(injection) + "\n";
    std::size_t released = 0;
    for (const auto& [tick, frame] : script.frames) {
        const auto next = script.frames.find(tick + 1);
        const std::span<const ActionChange> none;
        released = write_frame(tick, frame, released, next == script.frames.end() ? none : next->second.actions, text);
    }
    return text;
}

} // namespace reprise
