// Tabs and drop-downs, which both choose one of several texts.
#include <reprise/ui/ui.hpp>

#include "ui/metrics.hpp"
#include "ui/ui_builder.hpp"

#include <utility>

namespace reprise {

using namespace widgets;

bool Ui::tabs(int& current, const Choices& names, const GroupOptions& options, Content page) {
    const int before = current;
    int chosen = before;
    column(options, [&] {
        UiWidget strip = builder_.start_group(WidgetKind::row, {.gap = Metrics{world_}.unit(), .align = Align::left});
        // On a page of its own, a tab keeps the focus whatever appears below.
        strip.page = subpage(strip.page, words_of("tabs"));
        builder_.add_group(strip, [&] {
            for (int index = 0; index < names.size(); ++index) {
                UiWidget tab = builder_.start_control(WidgetKind::tab, names[index], {});
                tab.align = Align::center;
                tab.amount = index == before ? 1 : 0;
                if (builder_.is_press(builder_.use_of(tab))) chosen = index;
                builder_.add(tab);
            }
        });
        UiWidget body = builder_.start_group(WidgetKind::column, {.gap = options.gap});
        body.page = subpage(strip.page, static_cast<std::uint64_t>(before));
        builder_.add_group(body, page);
    });
    if (chosen != before) current = chosen;
    return chosen != before;
}

bool Ui::dropdown(const Caption& text, int& chosen, const Choices& choices, const ControlOptions& options) {
    const int before = chosen;
    UiWidget control = builder_.start_control(WidgetKind::dropdown, text, options);
    if (before >= 0 && before < choices.size()) control.value = builder_.store_text(choices[before]);
    // The input has opened it already, so this only sounds.
    builder_.is_press(builder_.use_of(control));
    builder_.add_group(control, [&] {
        UiWidget popup = builder_.start(WidgetKind::list);
        popup.list = none;
        popup.page = subpage(popup.page, words_of(builder_.tree().text(control.text)));
        popup.align = Align::left;
        popup.spec.unit = Metrics{world_}.unit();
        popup.padding = 2 * popup.spec.unit;
        popup.stacking.level = WidgetLevel::popup;
        popup.stacking.hidden = true;
        builder_.add_group(popup, [&] {
            for (int index = 0; index < choices.size(); ++index) {
                UiWidget choice = builder_.start_control(WidgetKind::choice, choices[index], {});
                choice.amount = index == before ? 1 : 0;
                if (builder_.is_press(builder_.use_of(choice))) chosen = index;
                builder_.add(choice);
            }
        });
    });
    return chosen != before;
}

} // namespace reprise
