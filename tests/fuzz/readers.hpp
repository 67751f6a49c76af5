#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::fuzz {

/// One reader of files. To add one, write a function that returns it, and name that in main.cpp and in the script
/// beside it.
struct Reader {
    /// Sound inputs, from which the fuzzer starts.
    std::vector<std::string> seeds;
    /// Reads any bytes, and uses the result. It may throw an `Error`; all else that goes wrong is a fault.
    std::function<void(std::string_view bytes)> read;
};

Reader maps();
Reader sheets();
Reader pictures();
Reader aseprite();
Reader data();
Reader catalogs();
Reader scripts();
Reader recordings();
Reader saves();
Reader traces();
Reader sounds();
Reader markup();

} // namespace reprise::fuzz
