#pragma once

// What the modules above may use of `platform`, beside its public headers. None of it shows SDL or CLI11.

#include "platform/command_line.hpp"      // app, cli: flags, subcommands and exit statuses
#include "platform/secondary_context.hpp" // app: drawing a video beside the window
#include "platform/user_data.hpp"         // app: where the player's folder lies
