import { Counter, Gauge, type Registry } from "prom-client";
import type { Admission } from "@ostrakon/server-kit";

export interface Metrics {
  readonly onEntry: (kind: string) => void;
  readonly onRefusal: (reason: string) => void;
}

/** The metrics cover this process only. Boxes that share a database each count their own. */
export function registerMetrics(registry: Registry, queue: Admission): Metrics {
  const registers = [registry];
  const gauges = [
    ["ostrakon_box_queued_messages", "Messages that are being read, checked or stored.", "requests"],
    ["ostrakon_box_queued_bytes", "The size of those messages.", "cost"],
  ] as const;
  for (const [name, help, figure] of gauges) {
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(queue.load[figure]);
      },
    });
  }
  function counter(name: string, help: string, label: string): (value: string) => void {
    const counts = new Counter({ name, help, labelNames: [label], registers });
    return (value) => {
      counts.inc({ [label]: value });
    };
  }
  return {
    onEntry: counter("ostrakon_box_entries_total", "Messages put on a board, by kind, without repeats.", "kind"),
    onRefusal: counter("ostrakon_box_refusals_total", "Messages that got no receipt, by reason.", "reason"),
  };
}
