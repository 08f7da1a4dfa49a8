import type { Vec } from "@parlor/client";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { listenToKeys, Pointer } from "./input.js";
import type { Pen } from "./paint/brush.js";
import { drawMinimap, MINIMAP_PIXELS } from "./paint/minimap.js";
import { Scene } from "./paint/scene.js";
import { Terrain } from "./paint/terrain.js";
import { middleOf, tileOf, tilesIn } from "./walk.js";
import { arpgWords } from "./words.js";
import type { World } from "./world.js";

/** The two canvases, and the loop that steps and draws. */
export function Stage({ world, at }: { world: World; at: Vec }) {
  const text = useText();
  const words = arpgWords(text);
  const main = useRef<HTMLCanvasElement>(null);
  const minimap = useRef<HTMLCanvasElement>(null);
  const terrain = useMemo(() => new Terrain(world.tables), [world]);
  const [columns, rows] = tilesIn(world.tables.map);

  useLayoutEffect(() => {
    const canvas = main.current as HTMLCanvasElement;
    const minimapPen = minimap.current?.getContext("2d") as Pen;
    const stop = new AbortController();
    const scene = new Scene(canvas, world, terrain, text);
    const pointer = new Pointer(canvas, world, (pixel) => scene.toWorld(pixel), stop.signal);
    listenToKeys(world, stop.signal);
    let frame = requestAnimationFrame(function draw() {
      frame = requestAnimationFrame(draw);
      pointer.lead();
      const moment = world.advance(performance.now());
      if (!moment) return;
      scene.draw(moment, pointer);
      drawMinimap(minimapPen, terrain, moment);
    });
    return () => {
      cancelAnimationFrame(frame);
      stop.abort();
    };
  }, [world, terrain, text]);

  const travel = ({ offsetX, offsetY }: PointerEvent) => {
    const tiles = columns / (minimap.current?.clientWidth ?? 1);
    world.pilot.walkTo(middleOf([Math.floor(offsetX * tiles), Math.floor(offsetY * tiles)]));
  };
  const pixelsPerTile = MINIMAP_PIXELS / Math.max(columns, rows);
  return (
    <>
      <canvas ref={main} class="world-canvas" role="img" aria-label={words.world} />
      <div class="minimap">
        <canvas
          ref={minimap}
          role="img"
          aria-label={words.minimap}
          width={Math.ceil(columns * pixelsPerTile)}
          height={Math.ceil(rows * pixelsPerTile)}
          onPointerDown={travel}
        />
        <span title={words.place}>{tileOf(at).join(", ")}</span>
      </div>
    </>
  );
}
