// A question to the player, over the game. `confirm` would not do: a frame may forbid it.
import {button, element} from "./elements.js";
import {tr} from "./language.js";

/** `choices` are pairs of a label and a value. Gives the chosen value, or null if the player cancels. */
export function ask(page, text, choices) {
    return new Promise(resolve => {
        const close = value => {
            dialog.remove();
            page.canvas.focus({preventScroll: true});
            resolve(value);
        };
        const buttons = [...choices, [tr("Cancel"), null]].map(([label, value]) => button(label, () => close(value)));
        const panel = element("div", "reprise-panel", element("p", "reprise-message", text),
                              element("div", "reprise-choices", ...buttons));
        const dialog = element("div", "reprise-cover reprise-dialog", panel);
        dialog.setAttribute("role", "dialog");
        dialog.setAttribute("aria-label", text);
        dialog.tabIndex = -1;
        dialog.addEventListener("keydown", event => {
            event.stopPropagation();
            if (event.key === "Escape") close(null);
        });
        page.root.append(dialog);
        // Not a button, which a key that is still held for the game would press.
        dialog.focus({preventScroll: true});
    });
}
