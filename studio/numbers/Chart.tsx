import type { ReactNode } from "react";
import {
  Area,
  AreaChart,
  Bar,
  BarChart,
  CartesianGrid,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { formatNumber } from "../ui/format.ts";

export interface Point {
  label: string | number;
  value: number;
}

const AXIS = {
  tickLine: false,
  axisLine: false,
  tick: { fill: "var(--soft)", fontSize: 12 },
};
const TIP = {
  cursor: { fill: "var(--sunken)", stroke: "var(--line)" },
  contentStyle: {
    background: "var(--surface)",
    border: "1px solid var(--line)",
    borderRadius: 10,
  },
  isAnimationActive: false,
};
const BAR_HEIGHT = 34;
const LABEL_LENGTH = 18;

const shortened = (label: string) =>
  (label.length > LABEL_LENGTH
    ? `${label.slice(0, LABEL_LENGTH - 1)}…`
    : label
  ).replace(/ /g, "\u00a0");

/** "bars" compares named things, and "curve" follows one through days or chapters. */
export function Chart({
  kind,
  name,
  points,
}: {
  kind: "bars" | "curve";
  name: string;
  points: Point[];
}): ReactNode {
  const series = {
    dataKey: "value",
    name,
    fill: "var(--accent)",
    isAnimationActive: false,
  };
  return kind === "bars" ? (
    <ResponsiveContainer height={points.length * BAR_HEIGHT + 10}>
      <BarChart
        data={points}
        layout="vertical"
        margin={{ right: 48 }}
        title={name}
      >
        <XAxis type="number" hide />
        <YAxis
          {...AXIS}
          type="category"
          dataKey="label"
          width={130}
          interval={0}
          tickFormatter={shortened}
        />
        <Tooltip {...TIP} />
        <Bar
          {...series}
          barSize={14}
          radius={4}
          label={{ position: "right", fill: "var(--ink)", fontSize: 12 }}
        />
      </BarChart>
    </ResponsiveContainer>
  ) : (
    <ResponsiveContainer height={200}>
      <AreaChart data={points} margin={{ top: 8, right: 12 }} title={name}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis {...AXIS} dataKey="label" minTickGap={32} />
        <YAxis {...AXIS} width={44} tickFormatter={formatNumber} />
        <Tooltip {...TIP} />
        <Area
          {...series}
          fillOpacity={0.12}
          stroke="var(--accent)"
          strokeWidth={2}
        />
      </AreaChart>
    </ResponsiveContainer>
  );
}
