#include <reprise/sim/script.hpp>

#include "assets/internal.hpp"
#include "catalog/internal.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"
#include "save/internal.hpp"
#include "sim/input_helpers.hpp"
#include "world/internal.hpp"

#include <reprise/core/json.hpp>

#include <utility>

namespace reprise {
namespace {

/// The start of `text`, up to the first of `stops` that is not in quotes.
std::string_view up_to_unquoted(std::string_view text, std::string_view stops) {
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') {
            quoted = !quoted;
        } else if (quoted && text[i] == '\\') {
            ++i;
        } else if (!quoted && stops.find(text[i]) != std::string_view::npos) {
            return text.substr(0, i);
        }
    }
    return text;
}

std::string unquoted(std::string_view text) {
    return text.starts_with('"') ? from_json<std::string>(text, "text in quotes") : std::string{text};
}

std::string_view without_plus(std::string_view text) {
    return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

/// Reads one line of a script word by word. Each `what` names what is expected, for the `Error` if it is not there.
class LineTokenizer {
public:
    /// Leaves out the line's comment.
    explicit LineTokenizer(std::string_view line) : rest_(detail::trim_space(up_to_unquoted(line, "#"))) {}

    bool done() const { return rest_.empty(); }
    /// The next word, as it is written; empty at the end.
    std::string_view peek() const { return up_to_unquoted(rest_, " \t"); }

    /// Takes the next word if it is `keyword`, in any letter case.
    bool take(std::string_view keyword) {
        if (!equal_ignoring_case(peek(), keyword)) return false;
        next(keyword);
        return true;
    }

    /// The next word, or text in quotes, which has JSON's escapes.
    std::string word(std::string_view what) { return unquoted(next(what)); }

    std::uint64_t whole_number(std::string_view what, std::uint64_t most) {
        const std::string_view text = next(what);
        const auto value = detail::number_in<std::uint64_t>(without_plus(text));
        if (value && *value <= most) return *value;
        fail("expected {} (a whole number from 0 to {}), found \"{:.60}\"", what, most, text);
    }

    float number(std::string_view what) {
        const std::string_view text = next(what);
        if (const auto value = detail::number_in<float>(without_plus(text))) return *value;
        fail("expected {} (a number such as -0.5), found \"{:.60}\"", what, text);
    }

    /// All that is left: as it is written, or the text in it if it is in quotes.
    std::string rest() {
        if (rest_.starts_with('"')) return word("text");
        return std::string{std::exchange(rest_, {})};
    }

    void expect_done() const {
        if (!done()) fail("unexpected \"{:.60}\" at the end of the line; a comment starts with #", rest_);
    }

private:
    std::string_view next(std::string_view what) {
        if (done()) fail("expected {}, but the line ends", what);
        const std::string_view found = peek();
        rest_ = detail::trim_space(rest_.substr(found.size()));
        return found;
    }

    std::string_view rest_;
};

class ScriptParser {
public:
    explicit ScriptParser(const Rulebook& rules) : rules_(rules) {}

    void read_line(std::string_view line) {
        LineTokenizer words{line};
        if (words.done()) return;
        if (words.take("seed")) {
            if (script_.seed) fail("the seed is given twice");
            script_.seed = words.whole_number("a seed", UINT64_MAX);
        } else if (words.take("flag")) {
            flag(words);
        } else if (words.take("ignore")) {
            ignore(words);
        } else if (const auto injected = injection(words)) {
            append_all(script_.injections, injected->injections);
        } else if (words.peek().find_first_of("0123456789") < 2) {
            timed_line(words);
        } else {
            fail("a line starts with a tick, as in \"60 tap confirm\", or with seed, flag, ignore, state or event; "
                 "found \"{:.60}\"",
                 words.peek());
        }
        words.expect_done();
    }

    Script finish() {
        // A tap ends before its next tick's own lines, so that these can press the same action again.
        for (auto& [tick, releases] : tap_ends_) {
            std::vector<ActionChange>& actions = script_.frames[tick].actions;
            actions.insert(actions.begin(), releases.begin(), releases.end());
        }
        return std::move(script_);
    }

private:
    static constexpr Tick last_tick = 999'999'999'999;

    void flag(LineTokenizer& words) {
        GameFlag given{words.word("the name of one of the game's flags")};
        if (given.name.starts_with("--")) given.name.erase(0, 2);
        given.value = words.done() ? "true" : words.rest();
        script_.flags.push_back(std::move(given));
    }

    void ignore(LineTokenizer& words) {
        if (words.take("quit")) {
            script_.ignores_quit = true;
        } else if (words.take("services")) {
            script_.ignores_services = true;
        } else {
            fail(R"(expected "ignore quit" or "ignore services")");
        }
    }

    void timed_line(LineTokenizer& words) {
        const Tick tick = words.whole_number("a tick", last_tick);
        InputFrame& frame = script_.frames[tick];
        if (words.take("press")) {
            frame.actions.push_back(button(words, 1));
        } else if (words.take("release")) {
            frame.actions.push_back(button(words, 0));
        } else if (words.take("tap")) {
            const ActionChange& pressed = frame.actions.emplace_back(button(words, 1));
            tap_ends_[tick + 1].push_back({pressed.action, {}, pressed.player});
        } else if (words.take("set")) {
            frame.actions.push_back(analog(words));
        } else if (const auto input = player_input(words)) {
            append_input(frame, *input);
        } else if (words.take("touch")) {
            frame.touches.push_back({finger(words), point(words)});
        } else if (words.take("lift")) {
            frame.touches.push_back({finger(words)});
        } else if (words.take("motion")) {
            frame.motion += point(words);
        } else if (words.take("focus")) {
            frame.window.push_back(focus_change(words));
        } else if (words.take("close")) {
            frame.window.push_back(WindowChange::close);
        } else if (words.take("join")) {
            frame.devices.push_back({player(words), true});
        } else if (words.take("leave")) {
            frame.devices.push_back({player(words), false});
        } else if (words.take("quit")) {
            frame.injections.push_back({.type = std::string{detail::type_of<QuitRequested>().name}});
        } else if (words.take("slot")) {
            frame.slot_files.push_back(from_json<detail::SlotFile>(words.rest(), "slot"));
        } else if (const auto injected = injection(words)) {
            append_input(frame, *injected);
        } else if (!words.take("wait")) {
            const std::string verb = words.word("press, release or tap");
            const std::string verbs[] = {"press", "release", "tap",   "set",     "pointer", "scroll",
                                         "text",  "join",    "leave", "quit",    "event",   "state",
                                         "slot",  "wait",    "edit",  "compose", "device",  "touch",
                                         "lift",  "motion",  "focus", "close",   "language"};
            fail("no command named \"{:.60}\"{}", verb, nearest_hint(verb, verbs));
        }
    }

    const ActionInfo& action(LineTokenizer& words) const {
        const std::string name = words.word("an action");
        for (const ActionInfo& info : rules_.actions()) {
            if (equal_ignoring_case(info.action.name.view(), name)) return info;
        }
        fail("no action named \"{:.60}\"{}", name, nearest_hint(name, rules_.actions(), detail::name_of_action));
    }

    ActionChange button(LineTokenizer& words, float value) const {
        return {action(words).action, {value, 0}, player(words)};
    }

    ActionChange analog(LineTokenizer& words) const {
        const ActionInfo& info = action(words);
        Vec2 value{words.number("a value"), 0};
        const bool more = !words.done() && !equal_ignoring_case(words.peek(), "player");
        if (info.kind == ActionKind::vector && more) value.y = words.number("y");
        const float least = info.kind == ActionKind::button ? 0 : -1;
        for (const float part : {value.x, value.y}) {
            if (part < least || part > 1) fail("the value {} is outside {} to 1", part, least);
        }
        return {info.action, value, player(words)};
    }

    static std::optional<PlayerInput> player_input(LineTokenizer& words) {
        PlayerInput input;
        if (words.take("pointer")) {
            input.pointer = point(words);
        } else if (words.take("scroll")) {
            input.scroll = point(words);
        } else if (words.take("text")) {
            input.text = words.word("text in quotes");
        } else if (words.take("compose")) {
            input.composition = words.word("text in quotes");
        } else if (words.take("edit")) {
            input.edits = {enumerator<TextEdit>(words, "text edit")};
        } else if (words.take("device")) {
            input.device = enumerator<InputDevice>(words, "device");
        } else {
            return std::nullopt;
        }
        input.player = player(words);
        return input;
    }

    template <class Enum>
    static Enum enumerator(LineTokenizer& words, std::string_view what) {
        const std::string name = words.word(fmt::format("a {}", what));
        std::string known;
        for (const detail::Enumerator& one : detail::type_of<Enum>().enumerators) {
            if (equal_ignoring_case(one.name, name)) return static_cast<Enum>(one.value);
            known.append(known.empty() ? "" : ", ").append(one.name);
        }
        fail("no {} named \"{:.60}\"; there are: {}", what, name, known);
    }

    static WindowChange focus_change(LineTokenizer& words) {
        if (words.take("lost")) return WindowChange::focus_lost;
        if (words.take("gained")) return WindowChange::focus_gained;
        fail(R"(expected "focus lost" or "focus gained")");
    }

    static int finger(LineTokenizer& words) {
        return static_cast<int>(words.whole_number("a finger", max_fingers - 1));
    }

    static Vec2 point(LineTokenizer& words) { return {words.number("x"), words.number("y")}; }

    static int player(LineTokenizer& words) {
        return words.take("player") ? static_cast<int>(words.whole_number("a player", max_players - 1)) : 0;
    }

    static Injection language(LineTokenizer& words) {
        const std::string text = words.word("a language such as de or pt-BR");
        const auto tag = detail::LanguageTag::parse(text);
        if (!tag) fail("expected a language such as de or pt-BR, found \"{:.60}\"", text);
        return {Injection::Kind::state, "reprise::Settings", fmt::format(R"({{"language":"{}"}})", tag->spelling())};
    }

    /// A whole frame, since an event of release 0.1 may stand for a slot's file.
    static std::optional<InputFrame> injection(LineTokenizer& words) {
        if (words.take("language")) return InputFrame{.injections = {language(words)}};
        Injection injected;
        if (words.take("state")) {
            injected.kind = Injection::Kind::state;
        } else if (!words.take("event")) {
            return std::nullopt;
        }
        injected.type = words.word("the name of a type");
        if (words.take("entity")) {
            injected.entity.index = static_cast<std::uint32_t>(words.whole_number("an index", UINT32_MAX));
            injected.entity.generation = static_cast<std::uint32_t>(words.whole_number("a generation", UINT32_MAX));
        }
        if (!words.done()) injected.json = words.rest();

        InputFrame frame{.injections = {std::move(injected)}};
        detail::upgrade_format_1_input(frame);
        // Tried now, so that an error is reported with its line.
        for (const Injection& upgraded : frame.injections) {
            const detail::TypeInfo& type = detail::type_named(upgraded.type);
            if (!type.construct) fail("a {} cannot come from a script", type.short_name);
            detail::read_json(upgraded.json, type.short_name, type, detail::AnyValue{type}.get());
        }
        return frame;
    }

    const Rulebook& rules_;
    Script script_;
    std::map<Tick, std::vector<ActionChange>> tap_ends_;
};

} // namespace

Script parse_script(std::string_view text, std::string_view origin, const Rulebook& rules) {
    if (text.size() > Script::max_size) fail("{}: a script may hold {} MB at most", origin, Script::max_size >> 20);
    if (text.find('\0') != std::string_view::npos) fail("{}: this is not UTF-8 text; save the script as UTF-8", origin);
    text = utf8::without_bom(text);

    ScriptParser parser{rules};
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        try {
            parser.read_line(line);
        } catch (const Error& error) {
            const bool pasted = line.find("\xC2\xA0") != std::string_view::npos;
            fail("{}:{}: {}{}", origin, number, error.what(),
                 pasted ? "; the line has a no-break space where a plain one may be meant" : "");
        }
        text.remove_prefix(line.size());
        if (text.starts_with('\r')) text.remove_prefix(1);
        if (text.starts_with('\n')) text.remove_prefix(1);
    }
    return parser.finish();
}

Script load_script(const std::string& file, const Rulebook& rules) {
    return parse_script(read_file(file, Script::max_size), file, rules);
}

} // namespace reprise
