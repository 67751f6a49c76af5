// Starts a game in place of its picture, and shows one source file at a time. Without this, each link still works.

function play(player, address) {
    const frame = Object.assign(document.createElement("iframe"),
                                {src: address, title: player.dataset.title, allow: "autoplay; fullscreen; gamepad"});
    frame.addEventListener("load", () => frame.contentWindow.focus());
    const screen = player.querySelector(".screen");
    screen.replaceChildren(frame);
    screen.scrollIntoView({block: "nearest"});
}

for (const link of document.querySelectorAll(".player a[data-plays]")) {
    link.addEventListener("click", event => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return; // for a new tab or window
        event.preventDefault();
        play(link.closest(".player"), link.href);
    });
}

function showFile(source, hash) {
    const tabs = [...source.querySelectorAll(".tabs a")];
    const chosen = tabs.find(tab => tab.hash === hash) || tabs[0];
    tabs.forEach(tab => tab.setAttribute("aria-current", tab === chosen));
    source.querySelectorAll(".file").forEach((file, index) => file.hidden = tabs[index] !== chosen);
}

for (const source of document.querySelectorAll(".source")) {
    source.classList.add("tabbed");
    showFile(source, location.hash);
    addEventListener("hashchange", () => showFile(source, location.hash));
    // A jump to the file would scroll the game out of sight.
    for (const link of document.querySelectorAll(".tabs a, .guide a")) {
        link.addEventListener("click", event => {
            event.preventDefault();
            history.replaceState(null, "", link.hash);
            showFile(source, link.hash);
            if (link.closest(".guide")) source.scrollIntoView({block: "nearest"});
        });
    }
}
