#pragma once

#include "platform/internal.hpp"

// Each subcommand is a file with one function, which is declared here and called in main.cpp.
namespace reprise::cli {

void add_new(Command& root);
void add_info(Command& root);
void add_diff(Command& root);
void add_compare(Command& root);
void add_pack(Command& root);
void add_formats(Command& root);
void add_ship(Command& root);
void add_icon(Command& root);
void add_trace(Command& root);
void add_hunt(Command& root);
void add_shrink(Command& root);
void add_check(Command& root);
void add_extract(Command& root);
void add_map(Command& root);
void add_sheet(Command& root);

} // namespace reprise::cli
