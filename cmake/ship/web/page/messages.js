// What the page tells the player: the progress of loading, passing notices, and why the game has stopped.
import {element} from "./elements.js";

const mostNotices = 3;

export class Messages {
    constructor(page) {
        this.game = page.game;
        this.notices = element("div", "reprise-notices");
        this.notices.setAttribute("role", "status");
        this.cover = element("div", "reprise-cover");
        // The game would keep Tab and Enter from the buttons.
        this.cover.addEventListener("keydown", event => event.stopPropagation());
        page.root.append(this.cover, this.notices);

        this.progress = element("progress");
        this.progress.setAttribute("aria-label", "Loading");
        this.show(this.progress);
    }

    /** Covers the game with its icon, its title and these elements. */
    show(...elements) {
        const icon = element("img");
        icon.src = this.game.icon;
        icon.alt = "";
        this.cover.replaceChildren(element("div", "reprise-panel", icon, element("h1", "", this.game.title), ...elements));
        this.cover.hidden = false;
    }

    showText(text, choices) {
        const message = element("p", "reprise-message", text);
        message.setAttribute("role", "alert");
        this.show(message, element("div", "reprise-choices", ...choices));
    }

    hide() {
        this.cover.hidden = true;
    }

    notify(text) {
        const others = [...this.notices.children].filter(notice => notice.textContent !== text);
        const notice = element("p", "", text);
        this.notices.replaceChildren(...others.slice(1 - mostNotices), notice);
        setTimeout(() => notice.remove(), 4000 + 40 * text.length);
    }
}
