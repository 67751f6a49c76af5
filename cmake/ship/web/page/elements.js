// Makes the page's elements. Text stays text, whoever wrote it.

export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
}

export function button(label, onClick) {
    const made = element("button", "", label);
    made.type = "button";
    made.addEventListener("click", onClick);
    return made;
}
