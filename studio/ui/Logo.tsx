import type { ReactNode } from "react";
import { pictureUrl } from "../api/call.ts";

const MARK = new URL("../../public/favicon.svg", import.meta.url).href;

export function Logo({
  icon,
  size = 30,
}: {
  icon?: string;
  size?: number;
}): ReactNode {
  const source = icon?.startsWith("logo-") ? pictureUrl(icon) : MARK;
  return (
    <img className="logo" src={source} width={size} height={size} alt="" />
  );
}
