#include "app/rebinding.hpp"

#include <algorithm>

namespace reprise {
namespace {

struct PadLabels {
    Control control;
    std::string_view xbox, playstation, nintendo;
};

constexpr PadLabels pad_labels[] = {
    {Control::pad_a, "A", "Cross", "B"},
    {Control::pad_b, "B", "Circle", "A"},
    {Control::pad_x, "X", "Square", "Y"},
    {Control::pad_y, "Y", "Triangle", "X"},
    {Control::pad_back, "View", "Share", "-"},
    {Control::pad_guide, "Guide", "PS", "Home"},
    {Control::pad_start, "Menu", "Options", "+"},
    {Control::pad_left_stick, "LS", "L3", "L Stick"},
    {Control::pad_right_stick, "RS", "R3", "R Stick"},
    {Control::pad_left_shoulder, "LB", "L1", "L"},
    {Control::pad_right_shoulder, "RB", "R1", "R"},
    {Control::left_trigger, "LT", "L2", "ZL"},
    {Control::right_trigger, "RT", "R2", "ZR"},
};

} // namespace

void set_key_label(std::vector<KeyLabel>& labels, KeyLabel label) {
    std::erase_if(labels, [&](const KeyLabel& known) { return known.key == label.key; });
    if (label.label.empty()) return;
    const auto place = std::ranges::upper_bound(labels, label.key, {}, &KeyLabel::key);
    labels.insert(place, std::move(label));
}

std::string label_of(Control control) {
    const auto known = detail::type_of<Control>().enumerators;
    const auto found = std::ranges::find(known, static_cast<int>(control), &detail::Enumerator::value);
    if (control == Control::none || found == known.end()) return {};

    std::string label{found->name.starts_with("digit_") ? found->name.substr(found->name.size() - 1) : found->name};
    std::ranges::replace(label, '_', ' ');
    for (std::size_t i = 0; i < label.size(); ++i) {
        if ((i == 0 || label[i - 1] == ' ') && label[i] >= 'a') label[i] += 'A' - 'a';
    }
    return label;
}

std::string label_of(const World& world, Control control, int player) {
    for (const KeyLabel& key : world.get<Controls>().key_labels) {
        if (key.key == control) return key.label;
    }
    const auto* labels = std::ranges::find(pad_labels, control, &PadLabels::control);
    if (labels == std::end(pad_labels)) return label_of(control);
    switch (world.input(player).gamepad_family()) {
    case InputDevice::playstation: return std::string{labels->playstation};
    case InputDevice::nintendo: return std::string{labels->nintendo};
    default: return std::string{labels->xbox};
    }
}

} // namespace reprise
