import { Auth } from "./auth.js";
import { Emitter } from "./emitter.js";
import { type Entities, EntityTable } from "./entities.js";
import { ParlorError } from "./error.js";
import { GuestTokens, isRefused } from "./guest-tokens.js";
import { KnownResults } from "./known-results.js";
import type { SocketConstructor } from "./link.js";
import { applyPatch, type Patch } from "./patch.js";
import type { ChatLine, EndedMatch, FramePush, Identity, Player, RoomView, Tick } from "./protocol.js";
import { openReplay, type Replay } from "./replay.js";
import type { AllRoutes } from "./route-types.js";
import type { LedgerEntry, Notifies } from "./routes/built-in.js";
import { Session, type Status } from "./session.js";
import { pageStorage, Store, type TokenStorage } from "./store.js";
import { type TickPush, TickReader, type ViewPush } from "./tick-reader.js";

export interface ClientOptions {
  /** Needed where there is no global one, as in Node before 22: pass that of the `ws` package. */
  WebSocket?: SocketConstructor;
  /** Where to keep this client's session and guest. With `sessionStorage`, a reloaded page resumes its session. */
  storage?: TokenStorage;
  /** Where to keep the device's guests: by default a page's `localStorage`, or else `storage`. Null keeps none. */
  guestStorage?: TokenStorage | null;
  /** If false, a new client takes one of the device's guests only at `auth.guest` or `continueAs`. */
  restoreGuest?: boolean;
  /** Your game's version, such as `1.4.0`. A server that needs a newer one closes the client with `outdated`. */
  version?: string;
  /**
   * How ticks come. `compact`, the default, is the binary form. `in-place` is that form too, but a tick changes `room`
   * and the entities instead of replacing them, so copy what you keep. `plain` is the form that has names.
   */
  patches?: "compact" | "in-place" | "plain";
}

export interface ClientEvents {
  /** The link came up, dropped, failed to come back, or closed for good. */
  status: Status;
  /** The client is new or was away too long, and is in no room. Sign in, unless a guest is back as `identity`. */
  newSession: undefined;
  /** `Client.identity` changed. */
  identity: Identity | null;
  /** `Client.room` changed, other than by a tick or a frame. */
  room: RoomView | null;
  /** A tick changed `Client.room`. */
  tick: Tick;
  /** A frame of a frame-sync match came, and is now the `tick` of `Client.room`. A `FrameRunner` listens to these. */
  frame: FramePush;
  /** The server sent the whole room, so what was built on earlier ticks is void. `room` follows. */
  view: RoomView;
  /** The milliseconds that a ping took, whether a heartbeat or one from `Client.ping`. */
  roundTrip: number;
  /** Why the client is out of a room. A client that was offline at the time may learn only that `room` is null. */
  left: { room: string; reason: string };
  /** How a match ended that no view has shown to this player. It comes once, perhaps while in no room. */
  result: EndedMatch;
  /**
   * A place in the queue ended without a match. A restart of the server ends it without this event. If the game's
   * `on_enter` refused the player, `reason` is its code and `message` is its text.
   */
  unqueued: { reason: string; message?: string };
  /** A balance changed. Two changes may come in either order: the one with the greater `entry` is the later. */
  wallet: LedgerEntry;
  /** What a member of the room said, this client included. */
  chat: ChatLine;
  /** Something that the game announced. */
  event: { name: string; data: unknown };
  /** What a route of the server's author pushed. */
  message: { name: string; data: unknown };
  /** What a seat sent with one of the `room.send` notifies. */
  relay: { seat: number; data: unknown };
  /** The server refused a notify. */
  error: { code: string; message: string };
}

const PATCH_OPTIONS = ["compact", "in-place", "plain"];

/** A bad one would otherwise throw only when its turn came, in the middle of an outage. */
function checkedUrls(urls: readonly string[]): string[] {
  if (urls.length === 0) throw new TypeError("the list of addresses is empty");
  return urls.map((url) => {
    if (!/^\s*wss?:\/\/[^#]+$/i.test(url)) throw new TypeError(`"${url}" is not a ws:// or wss:// address`);
    return new URL(url).href;
  });
}

/** A connection to a Parlor server. It connects at once, and resumes by itself until it is closed. */
export class Client {
  readonly #events = new Emitter<ClientEvents>();
  readonly #entities = new EntityTable();
  /** What is in sight in a world. It is current by the time any listener runs. */
  readonly entities: Entities = this.#entities;
  readonly #ticks: TickReader;
  readonly #session: Session;
  readonly #guests: GuestTokens;
  readonly #auth: Auth;
  readonly #results: KnownResults;
  #room: RoomView | null = null;
  /** What `performance.now()` was at room time 0, had the room never paused. */
  #roomEpoch = 0;
  /** The room time, while that stands still. */
  #pausedAt: number | null = null;
  /** It never starts again, so a control that was in flight during a resume is not taken for a later one. */
  #lastControl = 0;

  /**
   * @param url The server's WebSocket address, such as `ws://localhost:7420/ws` or `wss://game.example/ws`, or those of
   * a cluster's nodes.
   */
  constructor(url: string | readonly string[], options: ClientOptions = {}) {
    const { WebSocket = globalThis.WebSocket, storage, guestStorage = pageStorage() ?? storage } = options;
    if (!WebSocket) throw new TypeError("there is no global WebSocket: pass that of the ws package as an option");
    const { version, patches = "compact" } = options;
    if (!PATCH_OPTIONS.includes(patches)) throw new TypeError(`patches must be one of: ${PATCH_OPTIONS.join(", ")}`);
    const urls = Array.isArray(url) ? checkedUrls(url) : [String(url)];
    const [clientStore, deviceStore] = [new Store(storage), new Store(guestStorage)];
    this.#guests = new GuestTokens(urls, clientStore, deviceStore);
    this.#results = new KnownResults(deviceStore, urls);
    this.#ticks = new TickReader(this.#entities, patches === "in-place");
    const hello = { version, patches: patches === "plain" ? undefined : ("compact" as const) };
    this.#session = new Session(WebSocket, urls, hello, clientStore, {
      statusChanged: (status) => this.#statusChanged(status),
      caughtUp: (welcome) => {
        if (welcome.room === null) this.#setRoom(null);
        return this.#auth.welcomed(welcome);
      },
      started: () => {
        // To the program, a guest who is back in its seat is a resumed session.
        if (!this.#room) this.#events.emit("newSession", undefined);
      },
      answered: (route, args, error, result) =>
        error ? this.#auth.refused(route, error.code) : this.#auth.answered(route, args, result),
      pushed: (topic, data) => this.#pushed(topic, data),
      measured: (ms) => this.#events.emit("roundTrip", ms),
    });
    this.#auth = new Auth(this.#session, this.#guests, options.restoreGuest ?? true, {
      identityChanged: (identity) => this.#events.emit("identity", identity),
      isInRoom: () => this.#room !== null,
    });
    this.on("room", (room) => room && this.#noteResult(room));
  }

  get status(): Status {
    return this.#session.status;
  }

  /** Who the session is signed in as. */
  get identity(): Identity | null {
    return this.#auth.identity;
  }

  /** The guests that this device has saved and the server has not refused, whether or not a client is using them. */
  get savedGuests(): Player[] {
    return this.#guests.all.filter((guest) => !isRefused(guest)).map(({ player, name }) => ({ player, name }));
  }

  /**
   * The room that the client is in. Each change makes a new object, which shares what did not change, unless `patches`
   * is `in-place`.
   */
  get room(): RoomView | null {
    return this.#room;
  }

  /** The milliseconds until a seat's turn runs out, or null if its clock is not running. */
  timeLeft(seat: number): number | null {
    const deadline = this.#room?.clocks[seat] ?? null;
    if (!this.#room || deadline === null) return null;
    const left = deadline - (this.#pausedAt ?? performance.now() - this.#roomEpoch);
    // The room's time took a moment to arrive, so a turn that has just begun can seem longer than a turn is.
    return Math.max(0, Math.min(left, this.#room.turn_ms));
  }

  /** Adds a listener, and returns the function that removes it. */
  on<Name extends keyof ClientEvents>(name: Name, listener: (data: ClientEvents[Name]) => void): () => void {
    return this.#events.on(name, listener);
  }

  /** Calls a route, waiting for the link if need be. The call takes effect at most once, however often links drop. */
  async call<Route extends keyof AllRoutes>(
    route: Route,
    args: AllRoutes[Route]["args"],
  ): Promise<AllRoutes[Route]["result"]> {
    const outcome = route === "auth.guest" ? this.#auth.signInAsGuest({ ...args }) : this.#session.call(route, args);
    return (await outcome) as AllRoutes[Route]["result"];
  }

  /** Signs in as one of `savedGuests`. Any other client that is that guest is closed with `replaced`. */
  async continueAs(player: string): Promise<Identity> {
    return (await this.#auth.continueAs(player)) as Identity;
  }

  /** Gives the game a command. It is refused as `stale` if a new match, a clock or a bot got there first. */
  async act(command: { do: string; [field: string]: unknown }): Promise<void> {
    if (!this.#room) throw new ParlorError("not_in_room", "the client is not in a room");
    await this.#session.call("room.act", { ...command, at: this.#room.at });
  }

  /** Opens a finished match, to step through with `for await`. `View` is what its game shows. */
  replay<View = unknown>(match: string): Promise<Replay<View>> {
    return openReplay((from) => this.call("match.replay", { match, from }));
  }

  /** Sends data that needs no reply. Returns false, having dropped it, unless the link is up. */
  notify<Route extends keyof Notifies>(route: Route, data: Notifies[Route]): boolean {
    return this.#session.notify(route, data);
  }

  /**
   * Relays data that may be lost or come out of order, to the others or to one seat. This client's part of the way is
   * its WebSocket all the same. Returns false, having dropped the data, unless the link is up.
   */
  sendUnreliable(data: unknown, seat?: number): boolean {
    return this.notify("room.send_unreliable", { data, seat });
  }

  /**
   * Sends one step's stick and buttons, with the tick at which the screen shows the others. Returns the number that a
   * tick's `ack` will name, or null, having dropped the control, unless the link is up.
   */
  control(control: unknown, seen: number): number | null {
    const seq = ++this.#lastControl;
    return this.notify("room.control", [seq, Math.ceil(seen), control]) ? seq : null;
  }

  /** Asks for a `roundTrip` event. It does nothing unless the link is up. */
  ping(): void {
    this.#session.ping();
  }

  /** Disconnects for good. The server holds the seat as after any drop: call `room.leave` first to give it up. */
  close(): void {
    this.#session.close({ code: "closed", message: "the client was closed" });
  }

  #statusChanged(status: Status): void {
    if (status.state === "closed") this.#auth.close();
    this.#events.emit("status", status);
  }

  #pushed(topic: string, data: unknown): void {
    switch (topic) {
      case "view": {
        const room = this.#ticks.takeView(data as ViewPush);
        this.#room = room;
        this.#entities.clear();
        this.#events.emit("view", room);
        this.#events.emit("room", room);
        break;
      }
      case "tick": {
        if (!this.#room) break;
        const tick = this.#ticks.takeTick(this.#room, data as TickPush);
        this.#room = tick.room;
        this.#entities.announce();
        this.#events.emit("tick", tick);
        break;
      }
      case "frame": {
        if (!this.#room) break;
        const frame = data as FramePush;
        this.#room = { ...this.#room, tick: frame[0] };
        this.#events.emit("frame", frame);
        break;
      }
      case "patch":
        if (this.#room) this.#setRoom(applyPatch(this.#room, data as Patch) as RoomView);
        break;
      case "left":
        this.#setRoom(null);
        this.#events.emit("left", data as ClientEvents["left"]);
        break;
      case "relay": {
        const [seat, relayed] = data as [number, unknown];
        this.#events.emit("relay", { seat, data: relayed });
        break;
      }
      case "result": {
        const ended = data as EndedMatch;
        if (!ended.match_id || this.#results.add(ended.match_id, ended.seat)) this.#events.emit("result", ended);
        break;
      }
      case "time":
        this.#roomEpoch = performance.now() - (data as number);
        this.#pausedAt = null;
        break;
      case "paused":
        this.#pausedAt = data as number;
        break;
      case "chat":
      case "unqueued":
      case "wallet":
      case "event":
      case "message":
      case "error":
        this.#events.emit(topic, data as ClientEvents[typeof topic]);
        break;
    }
  }

  #noteResult({ result, match_id, seat }: RoomView): void {
    if (result && match_id && seat !== null) this.#results.add(match_id, seat);
  }

  #setRoom(room: RoomView | null): void {
    if (!room) this.#pausedAt = null;
    if (room === this.#room) return;
    this.#room = room;
    if (!room) this.#entities.clear();
    this.#events.emit("room", room);
  }
}
