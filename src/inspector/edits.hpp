#pragma once

#include "core/internal.hpp"

#include <reprise/core/json.hpp>
#include <reprise/world/input_frame.hpp>

#include <string>
#include <vector>

namespace reprise::inspector {

/// A change to one part of a value.
struct Change {
    enum class Kind : std::uint8_t {
        set,    ///< to `json`
        choose, ///< the choice `index` of an optional or a variant
        append, ///< a default entry to a list
        remove, ///< the entry `index` of a list or a map
    };

    /// The way to the part: the number of a field or an entry, or 0 for what an optional, variant or proxy holds.
    std::vector<std::size_t> path{};
    Kind kind = Kind::set;
    std::string json{};
    std::size_t index = 0;
};

/// A component of `entity`, or else state as the top scene sees it.
struct EditTarget {
    const detail::TypeInfo& type;
    const void* value;
    Entity entity{};
};

/// What the user has changed since the last tick, as input for the next.
class Edits {
public:
    explicit Edits(const detail::AssetNames& assets) : assets_(assets) {}

    /// Throws an `Error`, and adds nothing, if the next tick would refuse the change.
    void change(const EditTarget& target, const Change& change);
    void send(const detail::TypeInfo& type, const void* event, Entity to);
    /// The target as the waiting changes will leave it; nothing if they do not touch it.
    detail::AnyValue preview(const EditTarget& target) const;

    std::size_t count() const { return waiting_.size(); }
    std::vector<Injection> take() { return std::exchange(waiting_, {}); }

private:
    const detail::AssetNames& assets_;
    std::vector<Injection> waiting_;
    std::vector<std::size_t> last_path_;
};

} // namespace reprise::inspector
