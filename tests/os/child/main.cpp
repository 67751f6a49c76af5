// The other process of the tests. Its first argument says what it does.
#include "os/internal.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>

namespace {

using namespace reprise;

[[noreturn]] void wait_to_be_killed() {
    std::cout << "ready\n" << std::flush;
    for (;;) sleep_for(std::chrono::seconds{1});
}

int recurse(int depth) {
    volatile char frame[1000]{};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

int crash(const std::string& how) {
    if (how == "abort") std::abort();
    if (how == "terminate") std::terminate();
    if (how == "overflow") return recurse(0);
    *const_cast<volatile char*>("read-only") = 0;
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    suppress_crash_dialogs();
    const std::vector<std::string> words(argv + 2, argv + argc);
    const std::string task = argv[1];
    if (task == "print") {
        for (const std::string& word : words) std::cout << '[' << word << "]\n";
    } else if (task == "print-both") {
        std::cerr << "first\n";
        std::cout << "second\n";
    } else if (task == "exit") {
        return std::stoi(words[0]);
    } else if (task == "attach") {
        return run_attached(words).status;
    } else if (task == "copy-input") {
        std::cout << std::cin.rdbuf();
    } else if (task == "write-by-stream") {
        std::ofstream{argv[2]} << "text";
    } else if (task == "keep-saving") {
        for (int round = 0;; ++round) {
            write_file_atomically(words[0], std::string(1 << 20, static_cast<char>('a' + round % 26)));
            if (round == 0) std::cout << "ready\n" << std::flush;
        }
    } else if (task == "claim") {
        const FileClaim claim{words[0]};
        wait_to_be_killed();
    } else if (task == "lock") {
        const FolderLock lock{words[0]};
        wait_to_be_killed();
    } else if (task == "crash") {
        OpenFile file{words[1], OpenFile::Mode::write};
        file.write("so far");
        const CrashNotice notice{words[1], words[2], "renamed", "not renamed"};
        return crash(words[0]);
    }
}
