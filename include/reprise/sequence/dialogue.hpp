#pragma once

#include <reprise/components/rich_text.hpp>
#include <reprise/ui/options.hpp>
#include <reprise/world/rules.hpp>

#include <optional>
#include <vector>

namespace reprise {

/// Who says a line. Keep one for each character and mood.
struct Speaker {
    RichText name{};
    Image portrait{};
    Rect source{};                ///< The part of `portrait`; all of it if empty.
    std::optional<Color> color{}; ///< Of the name; by default the theme's accent.
    bool far_side = false;        ///< The portrait stands after the text, as for the other side of a conversation.
    Sound voice{};                ///< A blip that repeats while the text is typed.
};

/// A line of dialogue that waits for the player. It is an entity of its own; the box shows the oldest of a scene.
struct DialogueLine {
    Speaker speaker{};
    RichText text{};
    std::vector<RichText> choices{};

    // Internal state
    Entity sequence{};
    EventId began = 0;
    int page = 0;
    float typing_seconds = 0; ///< on this page
    bool page_typed = false;
    bool ended = false;
};

/// Sent to a line when it is spawned: for a voice-over, or a log of what was said.
struct LineBegan {
    RichText text{};
};

/// Sent to a line when the player has advanced past it, or a skip has. It is destroyed after the listeners.
struct LineEnded {
    std::optional<int> choice{}; ///< An index into its `choices`.
};

/// How the dialogue box behaves; its colours, fonts and spacing are the `Theme`'s. It is state, as that is.
struct DialogueStyle {
    static constexpr bool is_configuration = true;

    float graphemes_per_second = 45; ///< The typewriter's speed; zero shows a page at once.
    int lines = 3;                   ///< Of a page.
    Anchor anchor = Anchor::bottom;
    float width = 0;           ///< Zero is the screen's, up to a length of line that is easy to read.
    float portrait_height = 0; ///< Zero is that of the name and a page.
};

/// Adds the dialogue box to a game that has no `say` or `choose` step, which would. It is a screen named "dialogue": to
/// draw your own, pause that, read `current_line` and call `end_line`.
void add_dialogue_box(Rulebook& game);

/// Shows a line outside any sequence, after those that wait already.
Handle<DialogueLine> say(World& world, DialogueLine line, SourceLine source = SourceLine::here());

/// The line that this scene shows now; empty if there is none.
Handle<DialogueLine> current_line(const World& world);

/// Ends a line as the player would. One that has choices needs the index of one. A stale or empty handle is harmless.
void end_line(World& world, Handle<DialogueLine> line, std::optional<int> choice = {},
              SourceLine source = SourceLine::here());

} // namespace reprise
