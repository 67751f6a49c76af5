/** Has the browser save these bytes as a file. */
export function download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], {type: "application/octet-stream"}));
    link.download = name;
    link.click();
    // Safari reads it only once the player has agreed.
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
