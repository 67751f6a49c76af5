#include "os/process.hpp"

#include "os/system.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <sstream>
#include <utility>

namespace reprise {
namespace {

std::vector<char*> words_of(std::vector<std::string>& command) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    return words;
}

/// Nothing if it still runs, or if a signal has cut the wait short.
std::optional<ProcessEnding> collect_ending(pid_t id, int how) {
    int status = 0;
    const pid_t ended = waitpid(id, &status, how);
    if (ended < 0 && errno != EINTR) return ProcessEnding{-1};
    if (ended != id) return std::nullopt;
    return WIFSIGNALED(status) ? ProcessEnding{.signal = WTERMSIG(status)} : ProcessEnding{WEXITSTATUS(status)};
}

std::optional<std::string> as_program(const std::filesystem::path& file) {
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(file, unknown) || access(file.c_str(), X_OK) != 0) return std::nullopt;
    return std::filesystem::absolute(file).string();
}

} // namespace

ScratchFolder::ScratchFolder() {
    std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "reprise-XXXXXX";
    if (!mkdtemp(name.data())) fail("cannot make a temporary folder, {}: {}", name, std::strerror(errno));
    path_ = name;
}

std::string ProcessEnding::text() const {
    return signal != 0 ? fmt::format("signal {} ({})", signal, strsignal(signal))
                       : fmt::format("exit status {}", status);
}

struct ChildProcess::State {
    pid_t id = 0;
    int input = -1;
    std::optional<ProcessEnding> ending;
};

ChildProcess::ChildProcess(std::vector<std::string> command, const std::string& log)
    : state_(std::make_unique<State>()) {
    const std::vector<char*> words = words_of(command);

    // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fail("cannot start {}: {}", command.front(), std::strerror(errno));
    }
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t own_group;
    posix_spawnattr_init(&own_group);
    posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);

    const int error = posix_spawnp(&state_->id, words.front(), &streams, &own_group, words.data(), environ);
    posix_spawnattr_destroy(&own_group);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[0]);
    state_->input = ends[1];
    if (error == 0) return;
    close(state_->input);
    fail("cannot start {}: {}", command.front(), std::strerror(error));
}

ChildProcess::~ChildProcess() {
    kill();
    wait();
}

bool ChildProcess::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(state_->input, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
    }
    return true;
}

std::optional<ProcessEnding> ChildProcess::ending() {
    if (!state_->ending) state_->ending = collect_ending(state_->id, WNOHANG);
    return state_->ending;
}

ProcessEnding ChildProcess::wait() {
    if (state_->input >= 0) close(std::exchange(state_->input, -1));
    while (!state_->ending) state_->ending = collect_ending(state_->id, 0);
    return *state_->ending;
}

void ChildProcess::kill() {
    if (!state_->ending) ::kill(-state_->id, SIGKILL);
}

ProcessEnding run_attached(std::vector<std::string> command) {
    const std::vector<char*> words = words_of(command);
    std::fflush(nullptr);
    pid_t id = 0;
    if (const int error = posix_spawnp(&id, words.front(), nullptr, nullptr, words.data(), environ))
        fail("cannot start {}: {}", command.front(), std::strerror(error));
    std::optional<ProcessEnding> ending;
    while (!ending) ending = collect_ending(id, 0);
    return *ending;
}

std::optional<std::string> find_program(const std::string& name) {
    if (name.find('/') != std::string::npos) return as_program(name);
    std::istringstream folders{environment_variable("PATH").value_or("/bin:/usr/bin")};
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (auto found = as_program(std::filesystem::path{folder} / name)) return found;
    }
    return std::nullopt;
}

std::string shell_word(const std::string& word) {
    if (!word.empty() && word.find_first_of(" \t\n!\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos) return word;
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string{c};
    return quoted + '\'';
}

} // namespace reprise
