import type { LucideIcon } from "lucide-react";
import { type ReactNode, useId } from "react";
import { counted } from "../format.ts";
import { Badge, type Tone } from "./badge.tsx";

const SHOWN_ITEMS = 200;

interface ItemGroupProps {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  explanation: string;
  items: string[];
  /** Each item is a worktree that is about to go, so none is left out. */
  whole?: boolean;
}

/** The paths or names that share one fate. Nothing is drawn when there are none. */
export function ItemGroup({ tone, icon: Icon, title, explanation, items, whole }: ItemGroupProps): ReactNode {
  const shown = whole ? items : items.slice(0, SHOWN_ITEMS);
  const titleId = useId();
  if (items.length === 0) return null;
  return (
    <div className="ocw-group">
      <div className="ocw-group-header" data-tone={tone}>
        <Icon />
        <h3 id={titleId} className="ocw-group-title">
          {title}
        </h3>
        <Badge tone={tone}>{items.length}</Badge>
        <p className="ocw-muted">{explanation}</p>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <ul className="ocw-group-items" data-whole={whole} aria-labelledby={titleId} tabIndex={0}>
        {shown.map((item, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two repositories can each have a worktree of one name
          <li key={index}>{item}</li>
        ))}
        {items.length > shown.length && <li>and {counted(items.length - shown.length, "other")}</li>}
      </ul>
    </div>
  );
}
