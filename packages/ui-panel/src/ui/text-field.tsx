import { type ComponentProps, type ReactNode, useId } from "react";

interface TextFieldProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  hint: string;
  /** Takes the place of the hint, and marks the field as invalid. */
  problem?: string | undefined;
  onChange(value: string): void;
}

export function TextField({ label, hint, problem, onChange, ...input }: TextFieldProps): ReactNode {
  const id = useId();
  return (
    <div className="ocw-field">
      <label className="ocw-label" htmlFor={id}>
        {label}
      </label>
      <input
        id={id}
        className="ocw-input"
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        aria-invalid={Boolean(problem)}
        aria-describedby={`${id}-hint`}
        onChange={(event) => onChange(event.target.value)}
        {...input}
      />
      <p
        id={`${id}-hint`}
        className="ocw-hint"
        data-tone={problem ? "danger" : "neutral"}
        aria-live={problem ? "polite" : "off"}
      >
        {problem ?? hint}
      </p>
    </div>
  );
}
