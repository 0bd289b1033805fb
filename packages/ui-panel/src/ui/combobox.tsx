import { useCombobox } from "downshift";
import { ChevronDown } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { Badge } from "./badge.tsx";
import { Button } from "./button.tsx";

/** A repository can have thousands of branches; typing finds the rest. */
const SHOWN_OPTIONS = 50;

export interface Option {
  value: string;
  note?: string | undefined;
}

interface ComboboxProps {
  label: string;
  value: string;
  options: Option[];
  placeholder: string;
  hint: ReactNode;
  invalid?: boolean;
  /** For a form's last field, whose list would otherwise cover the form's buttons. */
  opensUp?: boolean | undefined;
  onChange(value: string): void;
}

/** Free text with suggestions: whatever is typed is the value, listed or not. */
export function Combobox(props: ComboboxProps): ReactNode {
  const { label, value, options, placeholder, hint, invalid = false, opensUp, onChange } = props;
  const hintId = useId();
  // Only typing narrows the list: reopened on a chosen value, it offers the others too.
  const [typed, setTyped] = useState("");
  const items = options
    .filter((option) => option.value.toLowerCase().includes(typed))
    .slice(0, SHOWN_OPTIONS);
  const box = useCombobox({
    items,
    inputValue: value,
    selectedItem: null,
    itemToString: (item) => item?.value ?? "",
    onSelectedItemChange: ({ selectedItem }) => selectedItem && onChange(selectedItem.value),
    onIsOpenChange: ({ isOpen }) => isOpen || setTyped(""),
  });
  const expanded = box.isOpen && items.length > 0;

  return (
    <div className="ocw-field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: getLabelProps supplies htmlFor */}
      <label className="ocw-label" {...box.getLabelProps()}>
        {label}
      </label>
      <div className="ocw-combobox">
        <input
          className="ocw-input"
          {...box.getInputProps({
            placeholder,
            spellCheck: false,
            autoCapitalize: "off",
            "aria-describedby": hintId,
            "aria-invalid": invalid,
            "aria-expanded": expanded,
            onChange: ({ currentTarget }) => {
              setTyped(currentTarget.value.trim().toLowerCase());
              onChange(currentTarget.value);
            },
            onKeyDown: (event) => {
              // With no suggestion picked, Enter submits the form as it does in any other field.
              if (event.key !== "Enter" || box.highlightedIndex >= 0) return;
              Object.assign(event, { preventDownshiftDefault: true });
              box.closeMenu();
            },
          })}
        />
        <Button
          variant="icon"
          icon={ChevronDown}
          {...box.getToggleButtonProps({ "aria-label": "Suggestions" })}
        />
        <ul className="ocw-options" data-up={opensUp} {...box.getMenuProps()}>
          {expanded &&
            items.map((item, index) => (
              <li
                key={item.value}
                className="ocw-option"
                data-highlighted={index === box.highlightedIndex}
                {...box.getItemProps({ item, index })}
              >
                <span className="ocw-clip">{item.value}</span>
                {item.note && <Badge>{item.note}</Badge>}
              </li>
            ))}
        </ul>
      </div>
      <p id={hintId} className="ocw-hint" data-tone={invalid ? "danger" : "neutral"} aria-live="polite">
        {hint}
      </p>
    </div>
  );
}
