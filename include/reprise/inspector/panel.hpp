#pragma once

#include <reprise/core/detail/reflect.hpp>
#include <reprise/world/entity.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace reprise {

class World;

/// A custom debug tab in the inspector, declared in immediate mode on each frame: see `Game::panel`. Its changes to the
/// game are part of the next tick's input, so the run still replays. Labels in one panel must be unique.
class Panel {
public:
    /// A line of text.
    virtual void text(std::string_view text) = 0;
    /// A line graph, with the first value on the left.
    virtual void plot(std::string_view label, std::span<const float> values) = 0;
    /// Any value that could be state, with all its fields.
    template <class T>
    void show(std::string_view label, const T& value) {
        show_value(label, detail::type_of<T>(), &value);
    }

    /// A switch for something outside the simulation, such as an overlay.
    virtual void checkbox(std::string_view label, bool& on) = 0;
    /// True when it is clicked. It is greyed out while the run takes no input: in the past, and in a recording.
    virtual bool button(std::string_view label) = 0;
    /// Sends a game-wide event, or one to an entity, unless the run takes no input.
    template <class Event>
    void send(const Event& event, Entity to = {}) {
        send_value(detail::type_of<Event>(), &event, to);
    }

    /// The fields of state as the top scene sees it, or of an entity's component, to edit. Nothing if there is none.
    template <class T>
    void edit(Entity entity = {}) {
        edit_value(detail::type_of<T>(), entity);
    }

protected:
    ~Panel() = default;

private:
    virtual void show_value(std::string_view label, const detail::TypeInfo& type, const void* value) = 0;
    virtual void send_value(const detail::TypeInfo& type, const void* event, Entity to) = 0;
    virtual void edit_value(const detail::TypeInfo& type, Entity entity) = 0;
};

namespace detail {

/// What `Game::panel` adds.
struct GamePanel {
    std::string title{};
    std::function<void(const World&, Panel&)> fill{};
};

} // namespace detail
} // namespace reprise
