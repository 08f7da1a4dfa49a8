/** A gain or a loss, with its sign and its colour. */
export function Signed({ value, format = String }: { value: number; format?(size: number): string }) {
  if (value === 0) return <span class="signed">0</span>;
  return (
    <span class={value > 0 ? "signed good" : "signed bad"}>
      {value > 0 ? `+${format(value)}` : `−${format(-value)}`}
    </span>
  );
}
