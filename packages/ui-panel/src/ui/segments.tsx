import { type ReactNode, useId } from "react";

interface SegmentsProps<T extends string> {
  label: string;
  options: { value: T; count?: number | undefined }[];
  value: T;
  onChange(value: T): void;
}

/** A few choices side by side, each with the number of things that it would show. */
export function Segments<T extends string>({ label, options, value, onChange }: SegmentsProps<T>): ReactNode {
  const group = useId();
  return (
    <div className="ocw-segments" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value} className="ocw-segment ocw-choice">
          <input
            type="radio"
            name={group}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.value} {option.count !== undefined && <span className="ocw-muted">{option.count}</span>}
        </label>
      ))}
    </div>
  );
}
