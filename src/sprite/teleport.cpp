#include <reprise/components/teleported.hpp>
#include <reprise/sprite/parent.hpp>

#include "sprite/rules.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace reprise::detail {
namespace {

/// A child of `leader`, or a camera that follows it.
struct Follower {
    Entity leader{};
    Entity entity{};
    bool is_camera = false;
    std::size_t order = 0;
};

struct Followers {
    ListenerBatch batch{};
    /// Of one leader after a scan, and of all as an index. Sorted by leader, and then in the order of queries.
    std::vector<Follower> list{};
};

template <class Filter>
void list_followers(const World& world, std::vector<Follower>& list, Filter is_wanted) {
    list.clear();
    world.each([&](Entity child, const Parent& parent) {
        if (is_wanted(parent.entity)) list.push_back({parent.entity, child, false, list.size()});
    });
    world.each([&](Entity entity, const Camera& camera) {
        if (is_wanted(camera.follow) && camera.follow != entity)
            list.push_back({camera.follow, entity, true, list.size()});
    });
}

void teleport_followers(World& world, const Teleported&, Entity teleported) {
    auto& [batch, list] = scratch<Followers>(world);
    const ListenerBatch::Lookup lookup = batch.next<Teleported>(world);
    if (lookup == ListenerBatch::Lookup::scan) {
        list_followers(world, list, [&](Entity leader) { return leader == teleported; });
    } else if (lookup == ListenerBatch::Lookup::build_index) {
        list_followers(world, list, [](Entity) { return true; });
        std::sort(list.begin(), list.end(), [](const Follower& a, const Follower& b) {
            return a.leader != b.leader ? a.leader < b.leader : a.order < b.order;
        });
    }
    for (const Follower& follower : std::ranges::equal_range(list, teleported, std::less{}, &Follower::leader)) {
        if (follower.is_camera) world.get<Camera>(follower.entity).caught_up = false;
        world.send(Teleported{}, {.to = follower.entity});
    }
}

} // namespace

void add_teleport_rules(Rules& rules) { rules.on(&teleport_followers); }

} // namespace reprise::detail
