import { type RefObject, useEffect, useState } from 'react';
import type { Drawing } from './drawing';

const panStep = 60;
const pans: Record<string, [number, number] | undefined> = {
  ArrowLeft: [panStep, 0],
  ArrowRight: [-panStep, 0],
  ArrowUp: [0, panStep],
  ArrowDown: [0, -panStep],
};

/** Starts to fetch the viewer, so that it need not wait for the model. */
export const loadViewer = () => import('./drawing');

/** The plain wheel is left to the page, so that a diagram does not trap scrolling. */
function steer(drawing: Drawing, container: HTMLElement, signal: AbortSignal) {
  function onWheel(event: WheelEvent) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = container.getBoundingClientRect();
    drawing.zoom(Math.exp(-event.deltaY / 300), { x: event.clientX - left, y: event.clientY - top });
  }
  function onKey(event: KeyboardEvent) {
    const pan = pans[event.key];
    if (!pan) return;
    event.preventDefault();
    drawing.pan(...pan);
  }
  container.addEventListener('wheel', onWheel, { signal, passive: false });
  container.addEventListener('keydown', onKey, { signal });
  const resizes = new ResizeObserver(() => drawing.fit());
  resizes.observe(container);
  signal.addEventListener('abort', () => resizes.disconnect());
}

export function useDrawing(container: RefObject<HTMLElement | null>, xml: string) {
  const [state, setState] = useState<{ xml?: string; drawing?: Drawing; error?: Error }>({});
  useEffect(() => {
    const life = new AbortController();
    async function draw(into: HTMLElement) {
      const { Drawing } = await loadViewer();
      if (life.signal.aborted) return;
      const drawing = new Drawing(into);
      life.signal.addEventListener('abort', () => drawing.destroy());
      await drawing.show(xml);
      if (life.signal.aborted) return;
      steer(drawing, into, life.signal);
      setState({ xml, drawing });
    }
    if (container.current) draw(container.current).catch((error: Error) => setState({ xml, error }));
    return () => life.abort();
  }, [container, xml]);
  return state.xml === xml ? state : {};
}
