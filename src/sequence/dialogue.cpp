#include <reprise/sequence/dialogue.hpp>

#include "core/internal.hpp"
#include "sequence/interpreter.hpp"
#include "sequence/rules.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t max_choices = 32;

Handle<DialogueLine> spawn_line(World& world, DialogueLine line, SourceLine source) {
    const Handle<DialogueLine> handle = world.spawn(std::move(line));
    DialogueLine& spawned = world.get(handle);
    spawned.began = world.send(LineBegan{spawned.text}, {.to = handle}, source).id();
    return handle;
}

} // namespace

Steps& Steps::say(const Computed<Speaker>& speaker, const Computed<RichText>& text, SourceLine source) {
    return choose(speaker, text, {}, source);
}

Steps& Steps::say(const Computed<RichText>& text, SourceLine source) { return say(Speaker{}, text, source); }

Steps& Steps::choose(const Computed<Speaker>& speaker, const Computed<RichText>& text,
                     std::initializer_list<Choice> choices, SourceLine source) {
    if (choices.size() > max_choices) {
        fail("{}:{}: a `choose` has {} choices; the most is {}", source.file, source.line, choices.size(), max_choices);
    }
    auto line =
        std::make_shared<detail::LineTemplate>(detail::LineTemplate{speaker, text, {}, &detail::add_dialogue_rules});
    std::vector<const Steps*> blocks;
    for (const Choice& choice : choices) {
        line->options.push_back({choice.text_, choice.condition_});
        blocks.push_back(&choice.steps_);
    }
    const StepKind kind = blocks.empty() ? StepKind::say : StepKind::choose;
    return detail::StepList::append(*this, {.kind = kind, .source = source, .line = std::move(line)}, blocks);
}

Steps& Steps::choose(std::initializer_list<Choice> choices, SourceLine source) {
    return choose(Speaker{}, RichText{}, choices, source);
}

void detail::show_line(const SequenceInstance& instance, const LineTemplate& line, ActiveStep& active,
                       SourceLine source) {
    DialogueLine shown{.sequence = instance.entity};
    shown.speaker = instance.compute(line.speaker.function, line.speaker.value);
    shown.text = instance.compute(line.text.function, line.text.value);
    for (std::size_t i = 0; i < line.options.size(); ++i) {
        const auto& [text, condition] = line.options[i];
        if (!instance.compute(condition, true)) continue;
        shown.choices.push_back(instance.compute(text.function, text.value));
        active.count |= std::uint32_t{1} << i;
    }
    if (shown.text.empty() && shown.choices.empty()) {
        active.phase = ActiveStep::Phase::ends;
    } else {
        active.child = spawn_line(instance.world, std::move(shown), source);
    }
}

Handle<DialogueLine> say(World& world, DialogueLine line, SourceLine source) {
    const auto is_box = [](const detail::ActiveRule& active) {
        return active.rule->options.name == detail::dialogue_name;
    };
    if (std::ranges::none_of(detail::WorldData::of(world).rules.named, is_box)) {
        fail("{}:{}: this game has no dialogue box; call add_dialogue_box(game)", source.file, source.line);
    }
    return spawn_line(world, std::move(line), source);
}

Handle<DialogueLine> current_line(const World& world) {
    Handle<DialogueLine> oldest{};
    EventId began = 0;
    world.each([&](Handle<DialogueLine> handle, const DialogueLine& line) {
        if (line.ended || (oldest && line.began >= began)) return;
        oldest = handle;
        began = line.began;
    });
    return oldest;
}

void end_line(World& world, Handle<DialogueLine> line, std::optional<int> choice, SourceLine source) {
    DialogueLine* shown = world.try_get(line);
    if (!shown || shown->ended) return;
    if (choice ? *choice < 0 || *choice >= std::ssize(shown->choices) : !shown->choices.empty()) {
        fail("{}:{}: this line has {} choices, and end_line was given {}", source.file, source.line,
             shown->choices.size(), choice ? fmt::format("the index {}", *choice) : "none");
    }
    shown->ended = true;
    world.send(LineEnded{choice}, {.to = line}, source);
}

} // namespace reprise
