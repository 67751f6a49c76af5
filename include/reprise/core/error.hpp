#pragma once

#include <stdexcept>
#include <string>

namespace reprise {

/// Bad input or misuse. The message says where, what, and what to do; `Game::run` prints it and returns 2.
class Error : public std::runtime_error {
public:
    /// Takes the text that `what` returns.
    explicit Error(const std::string& message);
};

} // namespace reprise
