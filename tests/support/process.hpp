#pragma once

#include "support/files.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ostream>
#include <vector>

namespace reprise::test {

/// How a program ended.
struct Outcome {
    int status = 0; ///< 128 plus the signal's number, if one ended it
    std::string out{};
    std::string err{};

    /// The last line of `out`, such as a headless run's "tick=N hash=...".
    std::string last_line() const {
        const std::string text = out.substr(0, out.find_last_not_of('\n') + 1);
        return text.substr(text.rfind('\n') + 1);
    }
    friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
        return stream << "status " << outcome.status << "\n" << outcome.out << outcome.err;
    }
};

/// A program running beside the test, started with no shell. It is killed if this goes first.
/// To set its environment or folder, start with `env`: {"env", "-C", folder, "DISPLAY=:7", program("cliffs")}.
class Process {
public:
    explicit Process(std::vector<std::string> command) {
        std::vector<char*> words;
        words.reserve(command.size() + 1);
        for (std::string& word : command) words.push_back(word.data());
        words.push_back(nullptr);

        posix_spawn_file_actions_t streams;
        posix_spawn_file_actions_init(&streams);
        posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, (folder_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, (folder_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
        const int fault = posix_spawnp(&id_, words.front(), &streams, nullptr, words.data(), environ);
        posix_spawn_file_actions_destroy(&streams);
        if (fault != 0) throw Error("cannot start " + command.front());
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        signal(SIGKILL);
        wait();
    }

    /// Its standard output so far.
    std::string output() const { return read_text(folder_ / "out"); }
    void signal(int number) const {
        if (id_ != 0) kill(id_, number);
    }
    Outcome wait() {
        if (id_ != 0) waitpid(id_, &status_, 0);
        id_ = 0;
        const int status = WIFSIGNALED(status_) ? 128 + WTERMSIG(status_) : WEXITSTATUS(status_);
        return {status, output(), read_text(folder_ / "err")};
    }

private:
    TempDir folder_;
    pid_t id_ = 0;
    int status_ = 0;
};

/// The path of one of the project's programs. Name it in the test's NEEDS.
inline std::string program(std::string_view name) { return build_dir() / "bin" / name; }

/// Runs a program to its end: `run({program("cliffs"), "--headless", "--ticks", "60"})`.
inline Outcome run(std::vector<std::string> command) { return Process{std::move(command)}.wait(); }

} // namespace reprise::test
