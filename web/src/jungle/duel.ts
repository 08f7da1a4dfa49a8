// A live duel as one member sees it: their own archer ahead of the server, and all else a little behind it.

import { type Client, geometry, Predictor, type RoomView, TickClock, Track, type Vec } from "@parlor/client";
import {
  ARCHER_RADIUS,
  ARROW_TICKS,
  type Archer,
  type Arrow,
  advance,
  arrowAt,
  type Control,
  hasLoosed,
  isBlocked,
} from "./arena.js";
import {
  blendArchers,
  blendMoments,
  type FlyingArrow,
  isReported,
  type JungleRoom,
  type JungleView,
  type Moment,
  type Scene,
  sceneOf,
} from "./scene.js";

/** Gives the control for one step, knowing where the screen shows the two archers. */
export type Steering = (me: Vec, foe: Vec) => Control;

interface Shot {
  readonly arrow: Arrow;
  /** The tick of its next stride. */
  next: number;
}

export class Duel {
  /** If false, the user's own archer and arrows are shown only when the server sends them. */
  predicting = true;

  readonly #client: Client;
  readonly #clock: TickClock;
  readonly #predictor: Predictor<JungleView, Archer, Control>;
  readonly #moments = new Track(blendMoments);
  readonly #listeners: (() => void)[];
  #room: JungleRoom;
  #shots: Shot[] = [];

  constructor(client: Client, room: JungleRoom) {
    this.#client = client;
    this.#room = room;
    this.#clock = new TickClock(client);
    this.#predictor = new Predictor(client, {
      own: (view, seat) => view.archers[seat] as Archer,
      step: advance,
      blend: blendArchers,
    });
    this.#listeners = [
      client.on("room", (changed) => this.#record(changed)),
      client.on("tick", (tick) => this.#record(tick.room)),
    ];
    this.#record(client.room ?? room);
  }

  get corrections(): number {
    return this.#predictor.corrections;
  }

  /** Takes the steps that are due, and returns what to draw. */
  frame(now: number, steering: Steering): Scene {
    const { seat, view } = this.#room;
    const seen = this.#client.room ? this.#clock.at(now) : this.#room.tick;
    const scene = sceneOf(this.#moments.at(seen) as Moment, this.#room);
    if (seat === null) return scene;

    while (this.#predictor.due(now)) this.#step(steering, scene, seat, seen);
    const hits = this.#judgeShots(seen);
    const me = this.#predictor.at(now);
    if (!me || !this.predicting) return scene;
    return {
      ...scene,
      archers: scene.archers.map((archer, each) => (each === seat ? me : archer)),
      arrows: [
        ...scene.arrows.filter(({ arrow }) => arrow[0] !== seat),
        ...this.#shots.map(({ arrow }) => inFlight(arrow, seen)),
      ],
      hits,
      confirmed: view.archers[seat]?.[0],
    };
  }

  close(): void {
    this.#clock.close();
    this.#predictor.close();
    for (const remove of this.#listeners) remove();
  }

  #record(room: RoomView | null): void {
    if (room?.game !== "jungle") return;
    this.#room = room as JungleRoom;
    this.#moments.add(room.tick, this.#room);
    if (room.phase !== "playing" || this.#room.view.countdown > 0) this.#shots = [];
  }

  #step(steering: Steering, { archers }: Scene, seat: number, seen: number): void {
    const before = this.#predictor.state;
    const [me] = (this.predicting ? before : archers[seat]) as Archer;
    const wish = steering(me, (archers[1 - seat] as Archer)[0]);
    // Nobody can tell which of the controls in flight will come after the countdown, so the start waits to be seen.
    this.#predictor.step(this.#room.view.countdown > 0 ? { move: [0, 0], aim: wish.aim, fire: false } : wish, seen);

    const archer = this.#predictor.state as Archer;
    if (archer === before || !hasLoosed(archer)) return;
    // The server flies the arrow against the foe of the ticks from this one on. On the same ticks, so does the screen.
    const loosed = Math.ceil(seen);
    this.#shots.push({ arrow: [seat, loosed, archer[0], archer[1]], next: loosed });
  }

  /** Flies the user's arrows by the server's rule, and returns those that hit. */
  #judgeShots(seen: number): FlyingArrow[] {
    const hits: FlyingArrow[] = [];
    const reported = isReported(this.#room);
    this.#shots = this.#shots.filter((shot) => {
      const [seat, loosed] = shot.arrow;
      for (; shot.next <= seen; ++shot.next) {
        const stride = [arrowAt(shot.arrow, shot.next - 1), arrowAt(shot.arrow, shot.next)] as const;
        const [foe] = (this.#moments.at(shot.next) as Moment).view.archers[1 - seat] as Archer;
        if (geometry.passes(...stride, foe, ARCHER_RADIUS)) {
          hits.push(inFlight(shot.arrow, shot.next));
          if (reported) this.#claimHit();
          return false;
        }
        if (shot.next - Number(loosed) + 1 === ARROW_TICKS || (!reported && isBlocked(...stride))) return false;
      }
      return true;
    });
    return hits;
  }

  #claimHit(): void {
    // It is refused only if the match has ended or paused meanwhile, which the screen shows.
    this.#client.act({ do: "attack", damage: 10 + Math.floor(Math.random() * 10) }).catch(() => {});
  }
}

/** Each stride is judged against where the foe is at its tick, so at that tick the tip is drawn in the middle of it. */
function inFlight(arrow: Arrow, seen: number): FlyingArrow {
  return { arrow, tip: arrowAt(arrow, Math.max(seen - 0.5, Number(arrow[1]))) };
}
