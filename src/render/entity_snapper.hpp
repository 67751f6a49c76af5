#pragma once

#include "core/internal.hpp"
#include "render/draw_transforms.hpp"

#include <array>
#include <span>
#include <vector>

namespace reprise::detail {

struct SolidContact;

/// Works out the shifts that keep things together once they are rounded to pixels.
///
/// Rounded each by itself, two things at a constant distance step to the next pixel in different frames, and the gap
/// that the solver leaves between two bodies shows as an empty row. So on each axis an entity is linked to at most one
/// base, and is drawn from where that is drawn: a child from its parent, a body from what it touches, a rider from its
/// platform. Only parents, children, bodies in contact and the camera's target are looked at.
class EntitySnapper {
public:
    /// Adds to `transforms` the shifts of the entities of `worlds`, and of `followed`, which may be empty.
    void snap(std::span<const World* const> worlds, Entity followed, DrawTransforms& transforms);

private:
    static constexpr int none = -1;

    struct Link {
        enum class Kind : std::uint8_t {
            free,    ///< It goes to its own nearest pixel.
            child,   ///< It has its base's shift.
            carried, ///< It has its base's shift and `gap`, and then goes to the nearest pixel.
            flush,   ///< Its face is drawn on the face of its base.
        };

        Kind kind = Kind::free;
        int base = none;
        float gap = 0;
        float face = 0, base_face = 0; ///< From their positions.
    };

    /// What a body can be drawn from, best first. A floor is below it or to its right, and a ceiling on the far side.
    enum class Support : std::uint8_t { floor, slope_or_corner, ceiling };

    /// A link that `body` could have, in the list of its base.
    struct Edge {
        Link link{};
        int body = none;
        Support support = Support::floor;
        int next = none;
    };

    struct NodeAxis {
        Link link{};
        int first_edge = none;
        bool is_reached = false;
        bool is_resolved = false;
        float shift = 0;
    };

    struct Node {
        Entity entity{};
        Vec2 now{};
        Transform place{};
        float max_tilt = 0;
        bool has_sprite = false;
        bool is_dynamic = false;
        bool is_scenery = false;    ///< A static body that has not moved. Shifting it would open seams.
        bool has_followers = false; ///< A child or the camera is drawn from it.
        bool is_on_slope = false;
        std::array<NodeAxis, 2> axes{};

        bool is_shifted() const { return !is_scenery || has_followers || axes[0].link.kind == Link::Kind::child; }
        float drawn_rotation() const { return is_shifted() ? straightened(place.rotation, max_tilt) : place.rotation; }
    };

    struct StaticBody {
        Entity entity{};
        Vec2 first_position{};
        bool has_moved = false;
    };

    int node_of(const World& world, Entity entity);
    void add_child(const World& world, Entity child, Entity parent);
    void add_contact(const World& world, const SolidContact& contact);
    bool has_moved(const Node& node);
    void link_contacts(int axis, int followed);
    void spread(int axis, std::size_t first, Support worst);
    void resolve(int index, int axis);
    float shift_of(const Node& node, int axis) const;
    float drawn_face(const Node& node, float face) const;

    const DrawTransforms* transforms_ = nullptr;
    std::vector<Node> nodes_;
    LookupTable<int> node_indices_;
    std::vector<Edge> edges_;
    /// By the index of the entity. Only these last from frame to frame.
    std::vector<StaticBody> static_bodies_;
    std::vector<int> queue_, roots_, chain_;
};

} // namespace reprise::detail
