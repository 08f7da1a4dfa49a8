import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

export function RoomLink({ room }: { room: string }) {
  return <a href={`#${new URLSearchParams({ room })}`}>{room}</a>;
}

/** Without children it shows the id. What has no player, such as a bot's seat, gets no link. */
export function PlayerLink({ player, children }: { player: string; children?: ComponentChildren }) {
  if (!/^[\w-]+$/.test(player)) return <>{children ?? player}</>;
  return (
    <a class={children ? undefined : "id"} href={`#${new URLSearchParams({ player })}`}>
      {children ?? player}
    </a>
  );
}

export function Time({ at }: { at: number }) {
  const date = new Date(at);
  return <time dateTime={date.toISOString()}>{date.toLocaleString()}</time>;
}

const SHORT_CHARACTERS = 100;

/** Long data is folded, and is laid out only once it is opened. */
export function Json({ data }: { data: unknown }) {
  const [isOpen, setOpen] = useState(false);
  const text = JSON.stringify(data);
  if (text.length <= SHORT_CHARACTERS) return <code class="json">{text}</code>;
  return (
    <details class="json" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{text.slice(0, SHORT_CHARACTERS)}…</summary>
      {isOpen && <pre>{JSON.stringify(data, null, 2)}</pre>}
    </details>
  );
}

interface SectionProps {
  title: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, tools, children }: SectionProps) {
  return (
    <section class="card rows titled" aria-label={title}>
      <div class="heading">
        <h2>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

interface TableProps {
  headings: string[];
  hasActions?: boolean;
  more?: boolean | undefined;
  failure?: Error | undefined;
  children: ComponentChildren[] | undefined;
}

export function Table({ headings, hasActions, more, failure, children }: TableProps) {
  return (
    <>
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
            {hasActions && (
              <th>
                <span class="spoken">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
      {failure && <p class="bad footnote">Not up to date: {failure.message}.</p>}
      {children?.length === 0 && <p class="muted footnote">None.</p>}
      {more && <p class="muted footnote">There are more. Search to find one.</p>}
    </>
  );
}
