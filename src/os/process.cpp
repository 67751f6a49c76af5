#include "os/process.hpp"

#include <algorithm>
#include <fstream>

namespace reprise {

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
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
