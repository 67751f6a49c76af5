#include "app/control_labels.hpp"

#include "app/rebinding.hpp"
#include "catalog/internal.hpp"

#include <reprise/text/language.hpp>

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

std::string untranslated_label_of(const World& world, Control control, int player) {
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

bool is_translatable_label(std::string_view label) {
    const bool has_small_letter = std::ranges::any_of(label, [](char c) { return c >= 'a' && c <= 'z'; });
    return has_small_letter && label.size() > 1 && label.find_first_of("{}[") == std::string_view::npos;
}

std::vector<std::string> translatable_control_names() {
    std::vector<std::string> names;
    const auto add = [&](std::string_view name) {
        if (is_translatable_label(name) && std::ranges::count(names, name) == 0) names.emplace_back(name);
    };
    for (int number = 0; number < detail::control_count; ++number) {
        const auto control = static_cast<Control>(number);
        if (std::ranges::count(pad_labels, control, &PadLabels::control) == 0) add(label_of(control));
    }
    for (const PadLabels& labels : pad_labels) {
        for (const std::string_view name : {labels.xbox, labels.playstation, labels.nintendo}) add(name);
    }
    return names;
}

RichText control_name(const World& world, Control control, int player) {
    const std::string label = untranslated_label_of(world, control, player);
    return is_translatable_label(label) ? tr(label, detail::key_context) : rich("{key}").with("key", label);
}

std::string label_of(const World& world, Control control, int player) {
    std::string label = untranslated_label_of(world, control, player);
    return is_translatable_label(label) ? translate(world, tr(label, detail::key_context)) : label;
}

} // namespace reprise
