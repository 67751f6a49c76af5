// The texts that the engine shows to players. An installed `reprise` has no sources to scan, so they are listed here.
#include "app/internal.hpp"
#include "catalog/internal.hpp"
#include "cli/translation/text_list.hpp"

namespace reprise::cli {
namespace {

constexpr std::string_view engine_notices[] = {
    "Nothing is saved yet",
    "Saved",
    "Loaded",
    "Loaded in part: this version of the game cannot read all of the save.",
    "Loaded the save before: the newest is damaged.",
    "Not saved. {reason}",
    "Not loaded. {reason}",
    "The save cannot be read.",
    "The save is damaged.",
    "The save is of another game, or of a newer version.",
    "There is no room left for the save.",
    "The save cannot be written.",
    "Nothing is saved there.",
    "This version of the game cannot load the save.",
};

constexpr std::string_view page_texts[] = {
    "Cancel",
    "The game waits for the browser to restore its graphics.",
    "Leave full screen",
    "Full screen",
    "Play your own game",
    "This run comes from a link, and is not saved.",
    "Menu",
    "Download {file}",
    "The game has run out of memory: {error}",
    "The game has crashed: {error}",
    "The game cannot start again with that: {error}",
    "The game has ended.",
    "The game has stopped with status {status}.",
    "Try again",
    "Run again",
    "Play again",
    "Tick",
    "Take over",
    "Play on from here yourself",
    "Play",
    "Pause",
    "The replay matches the recording.",
    "the browser's storage is full",
    "the browser's storage does not answer",
    "the browser allows this page no storage",
    "Progress cannot be kept: {reason}. The menu can download a save.",
    "Text",
    "Download a save",
    "Download the recording",
    "Open a save or a recording",
    "This run comes from a recording, and is not saved.",
    "This run is not recorded.",
    "{save} (not stored)",
    "The game as it is now",
    "Nothing is saved yet.",
    "Download which save?",
    "The game cannot be saved: {error}",
    "Open one file at a time.",
    "it is larger than the limit of {size} MB",
    "it is neither a save nor a recording",
    "Go on from {file}?",
    "Play the recording {file}?",
    "What you have not saved of this run is lost.",
    "A stored save that it replaces is kept as a backup.",
    "Go on from it",
    "Play it",
};

} // namespace

void add_engine_messages(TextList& texts) {
    const auto add = [&](std::string_view context, std::string_view source, const char* note) {
        texts.add({std::string{context}, std::string{source}, {}, {note}, {}, true});
    };
    add(detail::engine_context, detail::own_name_message, "Optional: its own name, as a menu of languages shows it.");
    for (const std::string_view text : engine_notices)
        add(detail::engine_context, text, "A notice about saving or loading.");
    for (const std::string_view text : page_texts) add(detail::page_context, text, "On the web page around the game.");
    for (const std::string& name : translatable_control_names())
        add(detail::key_context, name, "The name of a key or a button.");
    for (const std::string& caption : translatable_key_captions())
        add(detail::key_cap_context, caption,
            "On the picture of a key: six Latin letters at most, and one fewer for each accent.");
}

} // namespace reprise::cli
