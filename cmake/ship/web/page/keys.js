// The `Control` of each `KeyboardEvent.code`, and what a US keyboard has on it.

/** Each code, its control, and its character if it has one. */
function listKeys() {
    const keys = [
        ["Minus", "minus", "-"], ["Equal", "equals", "="], ["BracketLeft", "left_bracket", "["],
        ["BracketRight", "right_bracket", "]"], ["Backslash", "backslash", "\\"], ["Semicolon", "semicolon", ";"],
        ["Quote", "apostrophe", "'"], ["Backquote", "grave", "`"], ["Comma", "comma", ","], ["Period", "period", "."],
        ["Slash", "slash", "/"], ["IntlBackslash", "iso_backslash", "<"],
        ["Enter", "enter"], ["Escape", "escape"], ["Backspace", "backspace"], ["Tab", "tab"], ["Space", "space"],
        ["CapsLock", "caps_lock"], ["PrintScreen", "print_screen"], ["ScrollLock", "scroll_lock"], ["Pause", "pause"],
        ["Insert", "insert"], ["Delete", "forward_delete"], ["Home", "home"], ["End", "end"], ["PageUp", "page_up"],
        ["PageDown", "page_down"], ["ArrowLeft", "left"], ["ArrowRight", "right"], ["ArrowUp", "up"],
        ["ArrowDown", "down"], ["NumLock", "num_lock"], ["NumpadDivide", "keypad_divide"],
        ["NumpadMultiply", "keypad_multiply"], ["NumpadSubtract", "keypad_minus"], ["NumpadAdd", "keypad_plus"],
        ["NumpadEnter", "keypad_enter"], ["NumpadDecimal", "keypad_period"],
        ["ControlLeft", "left_ctrl"], ["ShiftLeft", "left_shift"], ["AltLeft", "left_alt"], ["MetaLeft", "left_super"],
        ["ControlRight", "right_ctrl"], ["ShiftRight", "right_shift"], ["AltRight", "right_alt"],
        ["MetaRight", "right_super"],
    ];
    for (const letter of "abcdefghijklmnopqrstuvwxyz") keys.push([`Key${letter.toUpperCase()}`, letter, letter]);
    for (const digit of "0123456789")
        keys.push([`Digit${digit}`, `digit_${digit}`, digit], [`Numpad${digit}`, `keypad_${digit}`]);
    for (let number = 1; number <= 12; ++number) keys.push([`F${number}`, `f${number}`]);
    return keys;
}

export const keys = new Map(listKeys().map(([code, control, character]) => [code, {control, character}]));

/** Whether a `KeyboardEvent.key` is what the key types, rather than a name such as "Enter". */
export const isCharacter = key => [...key].length === 1 && key >= " ";
