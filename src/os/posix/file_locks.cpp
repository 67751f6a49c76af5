#include "os/file_locks.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

namespace reprise {

FolderLock::FolderLock(const std::filesystem::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    // The holder may have been stopped by a debugger.
    constexpr int tries = 2000;
    for (int i = 0; i < tries && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
}

FolderLock::~FolderLock() {
    if (handle_ >= 0) close(static_cast<int>(handle_));
}

FileClaim::FileClaim(const std::filesystem::path& file)
    : handle_(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) {
    if (handle_ >= 0) flock(static_cast<int>(handle_), LOCK_EX);
}

FileClaim::~FileClaim() {
    if (handle_ >= 0) close(static_cast<int>(handle_));
}

bool FileClaim::is_claimed(const std::filesystem::path& file) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    const bool claimed = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return claimed;
}

} // namespace reprise
