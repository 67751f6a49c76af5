// What the page's address asks of the run.
import {takeRequest} from "./restart.js";

export function readRequest() {
    const flags = [...new URLSearchParams(location.search)].map(([name, value]) => `--${name}${value && "="}${value}`);
    return {flags, files: {}, ...takeRequest(), steered: flags.length > 0};
}
