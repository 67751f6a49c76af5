// The small menu in the game's corner.
import {button, element} from "./elements.js";
import {tr} from "./language.js";

export class Menu {
    constructor(page) {
        this.opener = button("", () => this.show(this.items.hidden));
        this.opener.className = "reprise-menu-opener";
        this.page = page;
        page.inEachLanguage(() => this.opener.setAttribute("aria-label", tr("Menu")));
        this.items = element("div", "reprise-menu-items");
        this.element = element("div", "reprise-menu", this.opener, this.items);
        this.element.hidden = true;
        this.show(false);
        page.root.append(this.element);

        // With the focus, a button would take Space and Enter from the game.
        this.opener.tabIndex = -1;
        this.element.addEventListener("mousedown", event => event.preventDefault());
        this.element.addEventListener("click", () => page.canvas.focus({preventScroll: true}));
        page.canvas.addEventListener("pointerdown", () => this.show(false));
    }

    add(label, onClick) {
        const item = button(typeof label === "function" ? "" : label, event => {
            this.show(false);
            onClick(event);
        });
        if (typeof label === "function") this.page.inEachLanguage(() => { item.textContent = label(); });
        item.tabIndex = -1;
        this.items.append(item);
        this.element.hidden = false;
        return item;
    }

    show(open) {
        this.items.hidden = !open;
        this.opener.setAttribute("aria-expanded", open);
    }
}
