import { LoaderCircle, type LucideIcon } from "lucide-react";
import { type ComponentProps, createContext, type MouseEvent, type ReactNode, use } from "react";

/** Shows why a button that was pressed cannot be used. A finger has no hover, and so never sees a title. */
export const ExplainContext = createContext<((reason: string) => void) | undefined>(undefined);

export interface ButtonProps extends Omit<ComponentProps<"button">, "disabled"> {
  variant?: "primary" | "danger" | "icon";
  icon?: LucideIcon;
  /** Why it cannot be used. It stays focusable, so that a keyboard user gets the reason too. */
  blocked?: string | undefined;
  busy?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant, icon: Icon, blocked, busy, title, onClick, children, className = "", ...rest } = props;
  const inert = Boolean(blocked || busy);
  const explain = use(ExplainContext);
  function refuse(event: MouseEvent): void {
    event.preventDefault();
    if (blocked) explain?.(blocked);
  }
  return (
    <button
      type="button"
      {...rest}
      className={`ocw-button ${variant ? `ocw-button-${variant}` : ""} ${className}`}
      title={blocked ?? title}
      aria-disabled={inert}
      onClick={inert ? refuse : onClick}
    >
      {busy ? <LoaderCircle className="ocw-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}
