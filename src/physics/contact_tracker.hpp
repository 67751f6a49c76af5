#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace reprise {
class World;
}

namespace reprise::physics {

/// As wide as the rest of a `Pair`, so that a list of them has no padding and is saved in one copy.
enum class PairKind : std::uint32_t {
    solid,   ///< counted up and down as its fixtures begin and end contact
    one_way, ///< recounted on each tick
    sensor,  ///< likewise
};

/// Two colliders, the lesser entity first.
struct Pair {
    Entity a{}, b{};
    int collider_a = 0, collider_b = 0;
    PairKind kind = PairKind::solid;

    friend bool operator==(const Pair&, const Pair&) = default;
};

bool operator<(const Pair& x, const Pair& y);

/// What a step reports about a new pair, in pixels.
struct ContactReport {
    Pair pair{};
    int pieces = 0; ///< how many more of their pieces touch
    Vec2 point{};
    Vec2 normal{};
    float impulse = 0;
    /// Whether a sweep found it. A pair's event has the point of its first swept report, or else of its first report.
    bool swept = false;
    std::uint32_t order = 0;
};

/// The pairs of colliders that the game knows to be touching. All contact events come from here, so each begin gets one
/// end, however many fixtures the colliders have and however often their bodies are rebuilt.
class ContactTracker {
public:
    struct Entry {
        Pair pair;
        int pieces = 0; ///< with none, it ends at the next `send_events`

        friend bool operator<(const Entry& x, const Entry& y) { return x.pair < y.pair; }
    };

    bool contains(const Pair& pair) const;
    /// Changes the count of a pair that is known, or returns false.
    bool count(const Pair& pair, int pieces);
    /// For a pair that is not known.
    void add(ContactReport report);

    /// Sends the ends, then the begins. A pair that touched and separated within the step ends on the next.
    void send_events(World& world);
    /// Whether `end_absent` has anything to do.
    bool has_absent(const World& world) const;
    /// Ends the pairs of dead and inactive entities, whose bodies must be gone.
    void end_absent(World& world);

    std::span<const Entry> entries() const { return entries_; }
    /// Starts again from these pairs, with no pieces counted.
    void reset(std::span<const Pair> pairs);

private:
    std::vector<Entry> entries_; ///< sorted
    std::vector<ContactReport> reports_;
    std::vector<Entry> begun_, merged_;
};

} // namespace reprise::physics
