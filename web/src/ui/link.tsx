import type { ComponentChildren } from "preact";
import { addressOf, goTo, type Page } from "../address.js";

interface Props {
  to: Page;
  class?: string;
  "aria-label"?: string;
  children: ComponentChildren;
}

/** Changes the page without loading it again, which would drop the connection. */
export function Link({ to, children, ...rest }: Props) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    goTo(to);
  };
  return (
    <a href={addressOf(to)} onClick={follow} {...rest}>
      {children}
    </a>
  );
}
