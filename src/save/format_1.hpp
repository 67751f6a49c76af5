#pragma once

#include "save/save_file.hpp"

// Reading the files of release 0.1.
namespace reprise::detail {

/// Reads what lies between the size and the checksum of a save of format 1.
SaveFile read_save_format_1(ByteView packed);

/// The same body with its content stored, not compressed. That is still Zstandard, but takes no library to read.
Bytes stored_format_1_body(ByteView packed);

/// Converts input from a recording or a script of 0.1: the names of its types, and a slot's file, which was an event
/// with hex in its JSON.
void upgrade_format_1_input(InputFrame& frame);

} // namespace reprise::detail
