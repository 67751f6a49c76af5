#include "render/entity_snapper.hpp"

#include <reprise/components/sprite.hpp>
#include <reprise/components/text.hpp>
#include <reprise/sprite/parent.hpp>
#include <reprise/world/world.hpp>

#include "physics/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {

void EntitySnapper::snap(std::span<const World* const> worlds, Entity followed, DrawTransforms& transforms) {
    transforms_ = &transforms;
    nodes_.clear();
    node_indices_.clear();
    edges_.clear();

    const int target = node_of(*worlds.front(), followed);
    if (target != none) nodes_[target].has_followers = true;
    for (const World* world : worlds)
        world->each([&](Entity child, const Parent& parent) { add_child(*world, child, parent.entity); });
    // At a whole zoom, a sprite steps to the next pixel together with its position, and so with its text.
    if (!transforms.grid().has_whole_zoom()) {
        for (const World* world : worlds)
            world->each([&](Entity entity, const Text&, const Sprite&) { node_of(*world, entity); });
    }
    for (const World* world : worlds)
        each_solid_contact(*world, [&](const SolidContact& contact) { add_contact(*world, contact); });
    for (const int axis : {0, 1}) link_contacts(axis, target);

    if (target != none) {
        // What keeps pace with the camera's target stands still on the screen, where any wobble shows.
        for (const int axis : {0, 1}) resolve(target, axis);
        const Node& node = nodes_[target];
        transforms.shift_all_that_moved(transforms.interpolator().step_of(followed, node.now),
                                        {node.axes[0].shift, node.axes[1].shift}, node.now);
    }
    for (int index = 0; index < std::ssize(nodes_); ++index) {
        for (const int axis : {0, 1}) resolve(index, axis);
        const Node& node = nodes_[index];
        if (node.is_shifted()) transforms.add({node.entity, {node.axes[0].shift, node.axes[1].shift}, node.max_tilt});
    }
}

/// `none` if the entity is dead or has no `Transform`.
int EntitySnapper::node_of(const World& world, Entity entity) {
    const std::uint64_t key = std::uint64_t{entity.generation} << 32 | entity.index;
    if (const int* known = node_indices_.find(key)) return *known;
    const Transform* now = world.try_get<Transform>(entity);
    if (!now) return none;

    // This moves no corner of a sprite that fits on a screen by a pixel.
    constexpr float unseen_tilt = 0.001f;
    const int index = static_cast<int>(nodes_.size());
    node_indices_.set(key, index);
    nodes_.push_back({.entity = entity,
                      .now = now->position,
                      .place = transforms_->interpolator().at(entity, *now),
                      .max_tilt = unseen_tilt,
                      .has_sprite = world.has<Sprite>(entity)});
    return index;
}

void EntitySnapper::add_child(const World& world, Entity child, Entity parent) {
    const int base = node_of(world, parent);
    const int index = base == none ? none : node_of(world, child);
    if (index == none) return;
    nodes_[base].has_followers = true;
    for (NodeAxis& axis : nodes_[index].axes) axis.link = {Link::Kind::child, base};
}

void EntitySnapper::add_contact(const World& world, const SolidContact& contact) {
    constexpr float level_within = 0.02f, unseen_pixels = 0.25f;
    const auto& sides = contact.sides;
    const int axis = std::abs(contact.normal.y) >= std::abs(contact.normal.x) ? 1 : 0;
    const auto along = both_axes[axis];
    const bool is_level = std::abs(contact.normal.*both_axes[1 - axis]) < level_within;
    if (!is_level && sides[0].is_dynamic && sides[1].is_dynamic) return;

    const std::array indices{node_of(world, sides[0].entity), node_of(world, sides[1].entity)};
    if (indices[0] == none || indices[1] == none) return;
    // In this frame they may have yet to meet, and the game may have moved one since the step.
    const auto face_of = [&](int side) { return nodes_[indices[side]].place.position + sides[side].face; };
    const float gap = dot(face_of(1) - face_of(0), contact.normal);
    if (!(std::abs(gap) <= contact.max_gap)) return;

    for (const int side : {0, 1}) {
        Node& node = nodes_[indices[side]];
        node.is_dynamic = sides[side].is_dynamic;
        node.is_scenery = sides[side].is_static && !has_moved(node);
        node.is_on_slope |= !is_level;
        // The solver leaves a body at rest a little askew.
        if (node.is_dynamic)
            node.max_tilt = unseen_pixels / std::max(sides[side].reach * transforms_->grid().zoom, 1.0f);
    }
    for (const int side : {0, 1}) {
        const int base = indices[1 - side];
        Node& node = nodes_[indices[side]];
        if (!node.is_dynamic || node.axes[axis].link.kind == Link::Kind::child) continue;

        const float towards_base = contact.normal.*along * (side == 0 ? 1.0f : -1.0f);
        const Link link{is_level ? Link::Kind::flush : Link::Kind::carried, base, gap / towards_base,
                        sides[side].face.*along, sides[1 - side].face.*along};
        int& first_edge = nodes_[base].axes[axis].first_edge;
        Support support = towards_base > 0 ? Support::floor : Support::ceiling;
        if (!is_level && support == Support::floor) support = Support::slope_or_corner;
        edges_.push_back({link, indices[side], support, first_edge});
        first_edge = static_cast<int>(edges_.size()) - 1;
        if (sides[side].rides && !nodes_[base].is_scenery) node.axes[1 - axis].link = {Link::Kind::carried, base};
    }
}

/// A platform that the game moves by its `Transform` is still a platform while it waits, or its riders would jump.
bool EntitySnapper::has_moved(const Node& node) {
    if (node.entity.index >= static_bodies_.size()) static_bodies_.resize(node.entity.index + 1);
    StaticBody& body = static_bodies_[node.entity.index];
    if (body.entity != node.entity) body = {node.entity, node.now};
    body.has_moved |= node.now != body.first_position || node.now != node.place.position;
    return body.has_moved;
}

/// Links each body to a neighbour that is nearer to something that cannot give way, by a breadth-first search.
void EntitySnapper::link_contacts(int axis, int followed) {
    queue_.clear();
    roots_.clear();
    for (int index = 0; index < std::ssize(nodes_); ++index) {
        NodeAxis& own = nodes_[index].axes[axis];
        if (own.first_edge == none) continue;
        own.is_reached = !nodes_[index].is_dynamic || own.link.kind == Link::Kind::child;
        (own.is_reached ? queue_ : roots_).push_back(index);
    }
    for (const Support worst : {Support::floor, Support::slope_or_corner, Support::ceiling}) spread(axis, 0, worst);

    // Bodies that touch only each other need the same root in every frame, whatever the order of their contacts.
    std::erase_if(roots_, [&](int index) { return nodes_[index].axes[axis].is_reached; });
    std::sort(roots_.begin(), roots_.end(), [&](int a, int b) {
        return std::pair(a != followed, nodes_[a].entity.index) < std::pair(b != followed, nodes_[b].entity.index);
    });
    for (const int root : roots_) {
        if (std::exchange(nodes_[root].axes[axis].is_reached, true)) continue;
        queue_.push_back(root);
        spread(axis, queue_.size() - 1, Support::ceiling);
    }
}

void EntitySnapper::spread(int axis, std::size_t first, Support worst) {
    for (std::size_t place = first; place < queue_.size(); ++place) {
        for (int next = nodes_[queue_[place]].axes[axis].first_edge; next != none; next = edges_[next].next) {
            const Edge& edge = edges_[next];
            NodeAxis& body = nodes_[edge.body].axes[axis];
            if (body.is_reached || edge.support > worst) continue;
            body.is_reached = true;
            body.link = edge.link;
            queue_.push_back(edge.body);
        }
    }
}

/// Finds the shift of a node, after those of its bases. Where links form a circle, one counts its base as unshifted.
void EntitySnapper::resolve(int index, int axis) {
    while (index != none && !std::exchange(nodes_[index].axes[axis].is_resolved, true)) {
        chain_.push_back(index);
        index = nodes_[index].axes[axis].link.base;
    }
    for (; !chain_.empty(); chain_.pop_back()) {
        Node& node = nodes_[chain_.back()];
        if (node.is_shifted()) node.axes[axis].shift = shift_of(node, axis);
    }
}

float EntitySnapper::shift_of(const Node& node, int axis) const {
    const auto along = both_axes[axis];
    const PixelGrid grid = transforms_->grid();
    const float position = node.place.position.*along;
    const auto to_nearest_pixel = [&](float shift) {
        // The renderer does not round what is rotated, and here that would open the gap again.
        const bool leans_on_slope = node.is_on_slope && !node.has_followers && node.drawn_rotation() != 0;
        return leans_on_slope ? shift : grid.snap(position + shift) - position;
    };

    const Link& link = node.axes[axis].link;
    if (link.kind == Link::Kind::free)
        return to_nearest_pixel(transforms_->common_offset(node.entity, node.now).*along);
    const Node& base = nodes_[link.base];
    const float base_shift = base.axes[axis].shift;
    if (link.kind == Link::Kind::child) return base_shift;
    if (link.kind == Link::Kind::carried) return to_nearest_pixel(base_shift + link.gap);
    const float edge = grid.snap(base.place.position.*along + base_shift + drawn_face(base, link.base_face));
    return edge - drawn_face(node, link.face) - position;
}

/// `Canvas::image` puts the origin of an upright sprite on a whole pixel, which moves one of odd size by a half.
float EntitySnapper::drawn_face(const Node& node, float face) const {
    const PixelGrid grid = transforms_->grid();
    if (!node.has_sprite || !grid.has_whole_zoom() || node.drawn_rotation() != 0) return face;
    constexpr float solver_noise = 0.125f;
    return std::floor(face * grid.zoom + 0.5f + solver_noise) / grid.zoom;
}

} // namespace reprise::detail
