// What the program sees as `Module.page`. It calls for each frame; its members are the devices.

/** Sends the events "frame", after each one, and "end". `root.dataset.state` is "running", and then "ended". */
export class Page extends EventTarget {
    constructor(root, canvas) {
        super();
        this.root = root;
        this.canvas = canvas;
        this.program = null;
        this.looping = false;
    }

    /** Calls the program's `main`. */
    run(flags) {
        try {
            this.end(this.program.callMain(flags));
        } catch (error) {
            // `main` ends by a trap once it has called `runLoop`.
            if (!this.looping) throw error;
        }
    }

    runLoop(headless, frame, finish) {
        this.looping = true;
        this.root.dataset.state = "running";
        const later = headless ? setTimeout : requestAnimationFrame;
        const next = () => {
            const until = headless ? performance.now() + 100 : 0;
            do {
                if (!frame()) return this.end(finish());
            } while (performance.now() < until);
            this.dispatchEvent(new Event("frame"));
            later(next);
        };
        later(next);
    }

    end(status) {
        this.root.dataset.state = "ended";
        this.root.dataset.status = status;
        this.dispatchEvent(new Event("end"));
    }
}
