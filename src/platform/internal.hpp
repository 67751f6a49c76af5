#pragma once

// What the modules above may use of `platform`, beside its public headers. None of it shows SDL or CLI11.

#include "platform/command_line.hpp"      // app, cli: flags, subcommands and exit statuses
#include "platform/current_window.hpp"    // app, inspector: the size, pixels and clipboard of the window
#include "platform/languages.hpp"         // app: the languages of the system, and of the page
#include "platform/main_loop.hpp"         // app: who calls for each frame
#include "platform/page_mixer.hpp"        // app: sound in a browser
#include "platform/replay_bar.hpp"        // inspector: the bar under a replay in a page
#include "platform/secondary_context.hpp" // app: drawing a video beside the window
#include "platform/user_data.hpp"         // app: where the player's folder lies
