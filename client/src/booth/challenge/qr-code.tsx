import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { create } from "qrcode";

/** A scanner needs this many empty modules around the code. */
const QUIET_ZONE = 4;

function drawQrCode(text: string): { side: number; path: string } {
  // A screen has no smudges to correct, and the lowest level gives the largest modules.
  const { size, data } = create(text, { errorCorrectionLevel: "L" }).modules;
  const rows = Array.from({ length: size }, (_, y) => data.subarray(y * size, (y + 1) * size).join(""));
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ 0: { length }, index }) => `M${index + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h-${length}z`,
    ),
  );
  return { side: size + 2 * QUIET_ZONE, path: runs.join("") };
}

/** Dark on white whatever the page's colours, since many scanners cannot read the reverse. */
export function QrCode({ text, label }: { text: string; label: string }): JSX.Element {
  const { side, path } = useMemo(() => drawQrCode(text), [text]);
  return (
    <svg
      role="img"
      aria-label={label}
      width="100%"
      style={{ maxHeight: `${4 * side}px` }}
      viewBox={`0 0 ${side} ${side}`}
      shape-rendering="crispEdges"
    >
      <rect width={side} height={side} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}
