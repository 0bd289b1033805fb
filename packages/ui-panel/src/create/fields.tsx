import {
  type BranchesResult,
  branchOf,
  NAME_PATTERN,
  NAME_RULE,
  toName,
} from "@openclaw/worktrees-core/protocol";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useRead } from "../data/calls.ts";
import { useSettled } from "../data/use-settled.ts";
import { Combobox } from "../ui/combobox.tsx";
import { TextField } from "../ui/text-field.tsx";

const TYPING_PAUSE_MS = 250;

/** What the Gateway knows of a folder. Undefined while the path is empty or still being typed. */
export function useRepository(path: string): UseQueryResult<BranchesResult> | undefined {
  const settled = useSettled(path, TYPING_PAUSE_MS);
  const query = useRead(
    "worktrees.bases",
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

interface NameFieldProps extends FieldProps {
  /** Why the name cannot be used, if a worktree already has it. */
  taken?: string | undefined;
  /** What the repository's new branches start with, once that is known. */
  prefix: string | undefined;
}

export function NameField({ value, onChange, taken, prefix }: NameFieldProps): ReactNode {
  const hint =
    value && prefix !== undefined
      ? `Its branch will be ${branchOf(value, prefix)}.`
      : "Leave it empty to get one like brisk-lobster.";
  return (
    <TextField
      label="Name"
      placeholder="Automatic"
      hint={hint}
      problem={nameProblem(value) ?? taken}
      value={value}
      onChange={onChange}
    />
  );
}

export function BaseField(
  props: FieldProps & { repository: BranchesResult | undefined; opensUp?: boolean },
): ReactNode {
  const { repository, ...field } = props;
  const options = (repository?.branches ?? []).map(({ name, kind }) => {
    if (name === repository?.defaultBranch) return { value: name, note: "default" };
    if (name === repository?.headBranch) return { value: name, note: "checked out" };
    return { value: name, note: kind === "local" ? undefined : kind };
  });
  return (
    <Combobox
      {...field}
      label="Base branch"
      options={options}
      placeholder={repository?.defaultBranch ?? "Default"}
      hint="Any branch, tag or commit. Empty gives the default. A remote's branch is fetched first."
    />
  );
}
