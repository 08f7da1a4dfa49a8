// Signing in ends the player's other session, so a client must not use a saved token unasked while another client is
// signed in with it. Clients in one program see each other's marks in memory. Tabs see them through Web Locks, which the
// browser frees however a tab ends. A page on plain HTTP has no Web Locks, and asks the other tabs instead.

/** A tab that has not answered by then is taken to be closed. */
const ANSWER_MS = 700;

const marks = new Set<{ player: string }>();
/** A lock is freed a moment after its release, and must not be taken for another tab's meanwhile. */
let locksFreed: Promise<unknown> = Promise.resolve();

const nameOf = (player: string) => `parlor.player ${player}`;

/** Marks the player as in use, until the returned function is called. */
export function markInUse(player: string): () => void {
  const unmarkHere = markInProgram(player);
  const unmarkForTabs = markForTabs(player);
  return () => {
    unmarkHere();
    unmarkForTabs();
  };
}

/** Runs `signIn` unless the player is marked as in use, or another client is doing the same. Resolves to whether it ran. */
export async function ifUnused(player: string, signIn: () => Promise<unknown>): Promise<boolean> {
  if ([...marks].some((mark) => mark.player === player)) return false;
  const unmarkHere = markInProgram(player);
  let unmarkForTabs: (() => void) | null = null;
  try {
    unmarkForTabs = await claimAmongTabs(player);
    if (!unmarkForTabs) return false;
    await signIn();
    return true;
  } finally {
    unmarkHere();
    unmarkForTabs?.();
  }
}

function markInProgram(player: string): () => void {
  const mark = { player };
  marks.add(mark);
  return () => marks.delete(mark);
}

function markForTabs(player: string): () => void {
  if (typeof document === "undefined") return () => {};
  if (!navigator.locks) return answerTabs(new BroadcastChannel(nameOf(player)));
  return requestLock(player, { mode: "shared" });
}

/** Resolves to the function that ends the claim, or to null if another tab has the player. */
async function claimAmongTabs(player: string): Promise<(() => void) | null> {
  if (typeof document === "undefined") return () => {};
  await locksFreed;
  return navigator.locks ? claimLock(player) : askTabs(player);
}

function claimLock(player: string): Promise<(() => void) | null> {
  return new Promise((resolve) => {
    const release = requestLock(player, { ifAvailable: true }, (granted) => resolve(granted ? release : null));
  });
}

/** Returns the function that releases the lock. */
function requestLock(player: string, options: LockOptions, decided?: (granted: boolean) => void): () => void {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const freed = navigator.locks
    .request(nameOf(player), options, (lock) => {
      decided?.(lock !== null);
      return lock && released;
    })
    // A page whose site data is blocked is refused locks. It shares no saved token with another tab either.
    .catch(() => decided?.(true));
  return () => {
    release();
    locksFreed = locksFreed.then(() => freed);
  };
}

/** A question is a random rank, and an answer is 0. Of two tabs that ask at once, the lower rank wins. */
function askTabs(player: string): Promise<(() => void) | null> {
  const channel = new BroadcastChannel(nameOf(player));
  const rank = 1 + Math.random();
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(answerTabs(channel)), ANSWER_MS);
    channel.onmessage = ({ data }) => {
      if (data > rank) {
        channel.postMessage(rank);
        return;
      }
      clearTimeout(timer);
      channel.close();
      resolve(null);
    };
    channel.postMessage(rank);
  });
}

function answerTabs(channel: BroadcastChannel): () => void {
  channel.onmessage = ({ data }) => {
    if (data > 0) channel.postMessage(0);
  };
  return () => channel.close();
}
