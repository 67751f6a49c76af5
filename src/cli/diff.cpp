#include "cli/commands.hpp"
#include "cli/escape.hpp"
#include "core/internal.hpp"
#include "save/internal.hpp"

namespace reprise::cli {
namespace {

struct DiffRequest {
    std::string first, second;
};

detail::SaveFile open_save(const std::string& file) {
    return detail::unpack_save(detail::bytes_of(detail::read_stored_file(file)), file);
}

int compare_saves(const DiffRequest& request) {
    const detail::SaveFile first = open_save(request.first), second = open_save(request.second);
    bool differ = false;
    try {
        detail::each_difference(first, second, [&](const std::string& line) {
            fmt::print("{}\n", printable(line));
            differ = true;
        });
    } catch (const Error& error) {
        fail("{} or {}: {}", request.first, request.second, error.what());
    }
    if (!differ) fmt::print("the saves hold the same state\n");
    return differ ? exit_check_failed : exit_success;
}

} // namespace

void add_diff(Command& root) {
    const auto request = std::make_shared<DiffRequest>();
    root.subcommand("diff", "compare two saves field by field; the exit status is 1 if they differ")
        .argument("A", request->first, "a save")
        .argument("B", request->second, "another save")
        .example("reprise diff before.save after.save")
        .action([request] { return compare_saves(*request); });
}

} // namespace reprise::cli
