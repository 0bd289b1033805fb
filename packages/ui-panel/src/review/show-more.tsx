import type { ReactNode } from "react";
import { counted } from "../format.ts";
import { Button } from "../ui/button.tsx";

export function ShowMore({
  left,
  noun,
  onClick,
}: {
  left: number;
  noun: string;
  onClick(): void;
}): ReactNode {
  if (left <= 0) return null;
  return (
    <p className="ocw-file-note">
      <Button onClick={onClick}>Show more of the {counted(left, `other ${noun}`)}</Button>
    </p>
  );
}
