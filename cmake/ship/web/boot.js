// Goes into index.html itself, so that it can speak when no module loads. Its element names the first module.
(() => {
    const main = new URL(document.currentScript.dataset.main, document.baseURI).href;
    const refuse = text => {
        console.error(text);
        const root = document.getElementById("game");
        const cover = root.appendChild(document.createElement("div"));
        cover.className = "reprise-cover";
        const message = cover.appendChild(document.createElement("p"));
        message.className = "reprise-panel reprise-message";
        message.textContent = text;
        root.dataset.state = "failed";
    };
    document.addEventListener("DOMContentLoaded", () => {
        if (location.protocol === "file:") {
            return refuse("A browser cannot run this game from a file. Put its folder on a web server, or run\n" +
                          "python3 -m http.server --bind 127.0.0.1\nin that folder and open http://127.0.0.1:8000/");
        }
        import(main).catch(error => refuse(window.origin === "null"
            ? "This game cannot load in a sandboxed frame without allow-same-origin."
            : `The game's scripts are missing or damaged. If it was just updated, reload the page.\n${error.message}`));
    });
})();
