import { useEffect, type RefObject } from "react";

/** Scrolls a frame, and never the page, until what is marked `data-active` in it shows. */
export function useRevealed(frame: RefObject<HTMLElement | null>, active: unknown): void {
  useEffect(() => {
    const target = frame.current?.querySelector("[data-active]");
    // Scrolling under somebody who is working in the frame would move what they point at.
    if (!frame.current || !target || frame.current.contains(document.activeElement)) return;
    const [outer, inner] = [frame.current.getBoundingClientRect(), target.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      frame.current.scrollBy({ top: inner.top - outer.top - 8 });
  }, [frame, active]);
}
