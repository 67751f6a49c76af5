#include "platform/command_line.hpp"

#include "core/internal.hpp"
#include "os/internal.hpp"

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>

namespace reprise {

Command& Command::option(const std::string& names, const std::string& value_name, std::string& value,
                         const std::string& help) {
    const auto read = [&value](const std::string& text) {
        if (text.empty()) fail("the value is empty");
        value = text;
    };
    return option(names, value_name, read, help);
}

Command& Command::option(const std::string& names, const std::string& value_name, std::optional<std::uint64_t>& value,
                         const std::string& help) {
    return option(names, value_name, [&value](const std::string& text) { value = whole_number(text); }, help);
}

int report_error(const std::exception& error) {
    // MinGW's `fprintf` would write a byte at a time, and so split characters.
    const char* const cause = dynamic_cast<const std::bad_alloc*>(&error) ? "out of memory" : error.what();
    for (const char* part : {"error: ", cause, "\n"}) std::fputs(part, stderr);
    return exit_bad_input;
}

int report_errors(FunctionRef<int()> program) {
    report_file_size_limit_as_error();
    try {
        const int status = program();
        if (std::fflush(stdout) != 0) fail("standard output: cannot write it: {}", std::strerror(errno));
        return status;
    } catch (const std::exception& error) {
        return report_error(error);
    }
}

std::uint64_t whole_number(std::string_view text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc::result_out_of_range) fail("{} is too large", text);
    if (error != std::errc{} || end != text.data() + text.size()) fail("\"{}\" is not a whole number from 0 up", text);
    return number;
}

} // namespace reprise
