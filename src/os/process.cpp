#include "os/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

namespace reprise {

ScratchFolder::ScratchFolder() {
    std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "reprise-XXXXXX";
    if (!mkdtemp(name.data())) fail("cannot make a temporary folder, {}: {}", name, std::strerror(errno));
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string ProcessEnding::text() const {
    return signal != 0 ? fmt::format("signal {} ({})", signal, strsignal(signal))
                       : fmt::format("exit status {}", status);
}

ChildProcess::ChildProcess(std::vector<std::string> command, const std::string& log) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);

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

    const int error = posix_spawnp(&id_, words.front(), &streams, &own_group, words.data(), environ);
    posix_spawnattr_destroy(&own_group);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[0]);
    input_ = ends[1];
    if (error == 0) return;
    close(input_);
    fail("cannot start {}: {}", command.front(), std::strerror(error));
}

ChildProcess::~ChildProcess() {
    kill();
    wait();
}

bool ChildProcess::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
    }
    return true;
}

void ChildProcess::collect(int how) {
    if (ending_) return;
    int status = 0;
    const pid_t ended = waitpid(id_, &status, how);
    if (ended == id_) {
        ending_ = WIFSIGNALED(status) ? ProcessEnding{.signal = WTERMSIG(status)} : ProcessEnding{WEXITSTATUS(status)};
    } else if (ended < 0 && errno != EINTR) {
        ending_ = {-1};
    }
}

std::optional<ProcessEnding> ChildProcess::ending() {
    collect(WNOHANG);
    return ending_;
}

ProcessEnding ChildProcess::wait() {
    if (input_ >= 0) close(std::exchange(input_, -1));
    while (!ending_) collect(0);
    return *ending_;
}

void ChildProcess::kill() {
    if (!ending_) ::kill(-id_, SIGKILL);
}

std::string log_tail(const std::string& log, std::size_t size) {
    std::ifstream stream{log, std::ios::binary | std::ios::ate};
    const std::streamoff start = std::max<std::streamoff>(0, stream.tellg() - static_cast<std::streamoff>(size));
    std::string text(size, '\0');
    text.resize(static_cast<std::size_t>(stream.seekg(start).read(text.data(), std::ssize(text)).gcount()));
    text.erase(text.find_last_not_of(" \r\n") + 1);
    if (start > 0) text.erase(0, text.find('\n') + 1);
    return text;
}

} // namespace reprise
