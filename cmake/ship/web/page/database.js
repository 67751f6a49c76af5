// The IndexedDB database that all Reprise games on an origin share. Its layout is a stored format: keep it.
//
//     files       {folder, stamp, path, time, bytes}, by [folder, stamp]: one version of one file. That of a stored
//                 value also has the `times` of merge.js
//     programs    the names of the folders that a program has used, by its name

/** A frozen tab can hold a lock for good, and a browser may never answer. */
const secondsOfPatience = 10;

/** Rejects if `promise` takes too long. It counts seconds one by one, so that a page that was blocked still waits. */
function inTime(promise, giveUp = () => {}) {
    return new Promise((resolve, reject) => {
        let left = secondsOfPatience;
        const timer = setInterval(() => {
            if (--left > 0) return;
            clearInterval(timer);
            reject(new DOMException("no answer", "TimeoutError"));
            giveUp();
        }, 1000);
        promise.then(resolve, reject).finally(() => clearInterval(timer));
    });
}

function ending(transaction) {
    return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve();
        transaction.onabort = () => reject(transaction.error || new DOMException("it was aborted", "AbortError"));
    });
}

/** Says whether it could: a transaction that is committing goes on. */
function abort(transaction) {
    try {
        transaction.abort();
        return true;
    } catch (error) {
        return false;
    }
}

export class Database {
    constructor() {
        this.connection = null;
        this.opening = null;
        /** The error of a transaction that took too long, until the database answers again. */
        this.stall = null;
    }

    open() {
        const opened = new Promise((resolve, reject) => {
            const request = indexedDB.open("reprise", 1);
            request.onupgradeneeded = () => {
                request.result.createObjectStore("files", {keyPath: ["folder", "stamp"]});
                request.result.createObjectStore("programs");
            };
            request.onerror = () => reject(request.error);
            request.onsuccess = () => {
                const connection = request.result;
                // The player has cleared the site's data, or the browser has lost its storage process.
                connection.onclose = connection.onversionchange = () => {
                    connection.close();
                    if (this.connection === connection) this.connection = null;
                };
                this.connection = connection;
                this.stall = null;
                resolve();
            };
        });
        return inTime(opened);
    }

    /**
     * Calls `work` with an object store, and waits for the transaction's end. While there is a connection, all up to
     * the commit is done before this returns, so it serves in a tab that is closing. So a write can await no read.
     */
    async transact(store, mode, work) {
        if (this.stall) throw this.stall;
        try {
            if (!this.connection) {
                this.opening = this.opening || this.open().finally(() => { this.opening = null; });
                await this.opening;
            }
            await this.run(store, mode, work);
        } catch (error) {
            if (error.name === "TimeoutError") this.noteStall(error);
            if (error.name === "InvalidStateError") this.connection = null;
            throw error;
        }
    }

    run(store, mode, work) {
        const transaction = this.connection.transaction(store, mode, {durability: "strict"});
        try {
            work(transaction.objectStore(store));
        } catch (error) {
            abort(transaction);
            throw error;
        }
        if (mode === "readwrite" && transaction.commit) transaction.commit();
        return inTime(ending(transaction), () => abort(transaction));
    }

    /** Later transactions fail at once, so that the game does not stand still for each. */
    noteStall(error) {
        if (this.stall) return;
        this.stall = error;
        if (!this.connection) return;
        const recover = () => { this.stall = null; };
        try {
            const probe = this.connection.transaction("files", "readwrite");
            probe.objectStore("files").count([]);
            ending(probe).then(recover, recover);
        } catch (closed) {
            recover();
        }
    }
}
