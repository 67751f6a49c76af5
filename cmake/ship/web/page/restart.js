// Carries flags and files over a reload. The history's state does that even where storage is denied, and no other
// site can set it.

export function leaveRequest(request) {
    history.replaceState({...history.state, reprise: request}, "");
}

/** What `leaveRequest` was given before this page loaded, if anything. It serves once. */
export function takeRequest() {
    const {reprise, ...others} = history.state || {};
    if (reprise) history.replaceState(others, "");
    return reprise;
}
