import {
  type BranchesResult,
  branchOf,
  NAME_PATTERN,
  NAME_RULE,
  toName,
} from "@openclaw/worktrees-core/protocol";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useEffect, useId, useState } from "react";
import { useRead } from "../data/calls.ts";
import { Combobox } from "../ui/combobox.tsx";

const TYPING_PAUSE_MS = 250;

/** What the Gateway knows of a folder. Undefined while the path is empty or still being typed. */
export function useRepository(path: string): UseQueryResult<BranchesResult> | undefined {
  const [settled, setSettled] = useState(path);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(path), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [path]);
  const query = useRead(
    "worktrees.branches",
    { repoRoot: settled, includeRepositoryStatus: true },
    { enabled: settled !== "" },
  );
  return path !== "" && settled === path ? query : undefined;
}

export function nameProblem(name: string): string | undefined {
  if (name === "" || NAME_PATTERN.test(name)) return undefined;
  const suggestion = toName(name);
  return suggestion ? `${NAME_RULE} Try “${suggestion}”.` : NAME_RULE;
}

interface FieldProps {
  value: string;
  onChange(value: string): void;
}

/** `taken` says why the name cannot be used, if a worktree already has it. */
export function NameField({
  value,
  onChange,
  taken,
}: FieldProps & { taken?: string | undefined }): ReactNode {
  const id = useId();
  const problem = nameProblem(value) ?? taken;
  const usual = value
    ? `Its branch will be ${branchOf(value)}.`
    : "Leave it empty to get one like brisk-lobster.";
  return (
    <div className="ocw-field">
      <label className="ocw-label" htmlFor={id}>
        Name
      </label>
      <input
        id={id}
        className="ocw-input"
        placeholder="Automatic"
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        aria-invalid={Boolean(problem)}
        aria-describedby={`${id}-hint`}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      <p
        id={`${id}-hint`}
        className="ocw-hint"
        data-tone={problem ? "danger" : "neutral"}
        aria-live={problem ? "polite" : "off"}
      >
        {problem ?? usual}
      </p>
    </div>
  );
}

export function BaseField(
  props: FieldProps & { repository: BranchesResult | undefined; opensUp?: boolean },
): ReactNode {
  const { repository, ...field } = props;
  const options = (repository?.branches ?? []).map(({ name, kind }) => {
    if (name === repository?.defaultBranch) return { value: name, note: "default" };
    if (name === repository?.headBranch) return { value: name, note: "checked out" };
    return { value: name, note: kind === "remote" ? "remote" : undefined };
  });
  return (
    <Combobox
      {...field}
      label="Base branch"
      options={options}
      placeholder="Remote default"
      hint="Any branch, tag or commit. Empty fetches origin and uses its default branch."
    />
  );
}
