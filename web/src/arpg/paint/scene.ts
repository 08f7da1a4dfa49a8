import { geometry, type Vec } from "@parlor/client";
import type { Text } from "../../i18n/en.js";
import { markedName } from "../../ui/name.js";
import { tintOf } from "../icons.js";
import { type Pointer, STICK_PX } from "../input.js";
import { type Character, find, SIGHT } from "../view.js";
import { TILE } from "../walk.js";
import type { Moment, Placed, World } from "../world.js";
import { box, from, label, line, oval, type Pen, ring, setFont, shape } from "./brush.js";
import { creatureOf, drawHero, type Gear, HERO_HEIGHT } from "./creatures.js";
import { drawEffect, drawFireball } from "./effects.js";
import type { Terrain } from "./terrain.js";

const LEAST_TILE_PX = 46;
const BLOW_TICKS = 6;
const FADE_TICKS = 5;
const BUBBLE_LETTERS = 28;
const STRANGERS_GEAR: Gear = { blade: "#d5dde2" };

/** Draws the world around the player's hero. */
export class Scene {
  readonly #pen: Pen;
  readonly #world: World;
  readonly #terrain: Terrain;
  readonly #text: Text;
  /** In the canvas's own pixels, which may be finer than the page's. */
  #camera = { corner: [0, 0] as Vec, zoom: 1, density: 1 };

  constructor(canvas: HTMLCanvasElement, world: World, terrain: Terrain, text: Text) {
    this.#pen = canvas.getContext("2d", { alpha: false }) as Pen;
    this.#world = world;
    this.#terrain = terrain;
    this.#text = text;
  }

  toWorld([x, y]: Vec): Vec {
    const { corner, zoom, density } = this.#camera;
    return [Math.round((x * density + corner[0]) / zoom), Math.round((y * density + corner[1]) / zoom)];
  }

  draw({ tick, own, placed }: Moment, { press }: Pointer): void {
    const pen = this.#pen;
    const { pilot, figures } = this.#world;
    this.#aim(own);
    const { corner, zoom, density } = this.#camera;
    pen.resetTransform();
    this.#terrain.draw(pen, corner, Math.round(zoom * TILE));

    pen.setTransform(zoom, 0, 0, zoom, -corner[0], -corner[1]);
    if (pilot.goal) ring(pen, "#fff6d0b0", 4, ...pilot.goal, 22 + Math.sin(tick / 2) * 4, 10);
    for (const effect of figures.effects) if (effect.kind === "area") drawEffect(pen, effect, tick);
    for (const each of placed) this.#drawFigure(each, tick);
    for (const each of placed) this.#drawPlate(each);
    for (const effect of figures.effects) if (effect.kind !== "area") drawEffect(pen, effect, tick);

    pen.setTransform(density, 0, 0, density, 0, 0);
    if (press?.mode !== "stick") return;
    oval(pen, "#ffffff26", ...press.from, STICK_PX + 12);
    oval(pen, "#ffffff80", ...geometry.add(press.from, geometry.scale(pilot.stick, STICK_PX, 100)), 22);
  }

  /** Zooms so that the screen's corners are about as far as the hero sees. */
  #aim([x, y]: Vec): void {
    const { canvas } = this.#pen;
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(canvas.clientWidth * density), Math.round(canvas.clientHeight * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const fitting = (Math.hypot(width, height) / 2 / SIGHT) * TILE;
    const zoom = Math.round(Math.max(fitting, LEAST_TILE_PX * density)) / TILE;
    this.#camera = { corner: [Math.round(x * zoom - width / 2), Math.round(y * zoom - height / 2)], zoom, density };
  }

  #drawFigure({ figure, at, own, walking }: Placed, tick: number): void {
    const pen = this.#pen;
    const { kind, name, life } = figure.body;
    if (kind === "projectile") {
      const trail = [1.2, 0.9, 0.6, 0.3, 0].map((ago) => figure.track.at(tick - ago) ?? at);
      drawFireball(pen, trail);
      return;
    }
    const pulse = (since: number) => Math.sin(Math.min(Math.max((tick - since + 1) / BLOW_TICKS, 0), 1) * Math.PI);
    const time = tick + figure.id * 7;
    const pose = { time, gait: walking ? Math.sin(time * 0.8) : 0, blow: pulse(figure.struck) };
    from(pen, ...at, () => {
      pen.globalAlpha = Math.min(Math.max((tick - figure.entered + 1) / FADE_TICKS, 0), 1);
      if (own) ring(pen, "#ffe08a", 3, 0, 0, 38, 15);
      if (figure === this.#world.pilot.target) ring(pen, "#ff6a55", 5, 0, 0, 50, 20);
      if (life === 0) {
        shape(pen, "#aab0b4", "M-24 2V-44a24 24 0 0 1 48 0V2Z");
        line(pen, "#6d7478", 5, "M0-52V-20M-11-41H11");
        return;
      }
      pen.scale(figure.facing, 1);
      pen.rotate(-0.22 * pulse(figure.hurt));
      if (kind === "hero") drawHero(pen, name, pose, own ? this.#ownGear() : STRANGERS_GEAR);
      else creatureOf(name).draw(pen, pose);
    });
  }

  #ownGear(): Gear {
    const { client, tables } = this.#world;
    const hero = client.room?.view as Character;
    const [weapon, armor] = [find(tables.items, hero.weapon), find(tables.items, hero.armor)];
    return { blade: weapon ? tintOf(weapon) : "transparent", armor: armor && tintOf(armor) };
  }

  #drawPlate({ figure, at, own, saying }: Placed): void {
    const pen = this.#pen;
    const { kind, name, life, maxLife } = figure.body;
    if (kind === "projectile") return;
    const hero = kind === "hero";
    from(pen, at[0], at[1] - (hero ? HERO_HEIGHT : creatureOf(name).height) - 12, () => {
      if (life < maxLife) {
        box(pen, "#101a14d0", -36, -2, 72, 11);
        box(pen, hero ? "#74dd8c" : "#f2604a", -34, 0, (68 * life) / maxLife, 7);
      }
      if (hero)
        label(pen, own ? "#ffe08a" : "#fff", 22, markedName(figure.body, this.#text), 0, life < maxLife ? -9 : 4);
      if (saying) drawBubble(pen, saying);
    });
  }
}

function drawBubble(pen: Pen, text: string): void {
  const letters = [...text];
  const shown = letters.length > BUBBLE_LETTERS ? `${letters.slice(0, BUBBLE_LETTERS - 1).join("")}…` : text;
  setFont(pen, 22);
  const half = pen.measureText(shown).width / 2;
  line(pen, "#fffaf0", 42, `M${-half + 4}-62H${half - 4}`);
  shape(pen, "#fffaf0", "M-9-43H9L0-31Z");
  pen.fillStyle = "#2a1c06";
  pen.fillText(shown, 0, -54);
}
