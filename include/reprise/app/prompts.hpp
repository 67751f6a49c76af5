#pragma once

#include <reprise/components/rich_text.hpp>
#include <reprise/components/text.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/platform/control.hpp>
#include <reprise/ui/options.hpp>
#include <reprise/world/action.hpp>

#include <string_view>

// Button prompts. The pictures are built in, and 13 pixels high. They follow from recorded input alone, so rules and
// screens may use them as well as draw callbacks.
namespace reprise {

class Canvas;
class Ui;
class World;

/// The picture of a control as this player sees it: a key cap in their keyboard's layout, a mouse, or a button of their
/// gamepad's family. `Control::none` gives a transparent pixel.
Image prompt_of(const World& world, Control control, int player = 0);

/// The picture of `control_for` this action. By touch it is the on-screen control that feeds the action, or a finger if
/// a tap does. Where the device has nothing for the action it is a transparent pixel, so it can always be drawn.
Image prompt_of(const World& world, Action action, int player = 0);

/// As `Canvas::text`, with each action's name in braces drawn as its prompt: "Press {jump} to jump". Other braces stay
/// text, and there is no markup.
void draw_prompt_text(const World& world, Canvas& canvas, std::string_view text, Vec2 position,
                      const TextStyle& style = {}, int player = 0);

/// The same as `Ui::label`.
void prompt_label(const World& world, Ui& ui, std::string_view text, const LabelOptions& options = {}, int player = 0);

/// `text` with the prompt of each action that its pattern names in braces: `with_prompts(world, tr("Press {jump}"))`.
/// A place that has a value keeps it.
RichText with_prompts(const World& world, RichText text, int player = 0);

} // namespace reprise
