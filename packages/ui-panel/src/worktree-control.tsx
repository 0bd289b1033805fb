import { GitBranch } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { BaseField, NameField, nameProblem, useRepository } from "./create/fields.tsx";
import { type HostProps, HostProvider } from "./data/host.tsx";

/** Spread it into the params of `sessions.create`. Empty when no worktree is wanted. */
export interface WorktreeChoice {
  worktree?: true;
  worktreeBaseRef?: string;
  worktreeName?: string;
}

export interface WorktreeControlProps extends HostProps {
  /** The folder that the session would run in. */
  folder: string;
  /** Called at first and on each change. While `valid` is false, the Gateway would refuse the name. */
  onChange(choice: WorktreeChoice, valid: boolean): void;
}

/** Draws nothing until the Gateway confirms that the folder is a git checkout. */
export function WorktreeControl({ client, methodPrefix, ...props }: WorktreeControlProps): ReactNode {
  return (
    <HostProvider client={client} methodPrefix={methodPrefix}>
      <Control {...props} />
    </HostProvider>
  );
}

function Control({ folder, onChange }: Omit<WorktreeControlProps, "client">): ReactNode {
  const repository = useRepository(folder)?.data;
  const offered = repository?.repositoryStatus === "git";
  const [ticked, setTicked] = useState(false);
  const [name, setName] = useState("");
  // A base belongs to its repository, so it does not follow to another folder.
  const [base, setBase] = useState({ folder, text: "" });
  const baseText = base.folder === folder ? base.text : "";
  const wanted = offered && ticked;

  const report = useEffectEvent(onChange);
  useEffect(() => {
    if (!wanted) return void report({}, true);
    const baseRef = baseText.trim();
    const choice = { ...(baseRef && { worktreeBaseRef: baseRef }), ...(name && { worktreeName: name }) };
    report({ worktree: true, ...choice }, !nameProblem(name));
  }, [wanted, baseText, name]);

  if (!offered) return null;
  return (
    <div className="ocw">
      <div className="ocw-stack">
        <label className="ocw-check ocw-label">
          <input type="checkbox" checked={ticked} onChange={(event) => setTicked(event.target.checked)} />
          <GitBranch />
          Worktree
        </label>
        {ticked && (
          <>
            <BaseField
              value={baseText}
              onChange={(text) => setBase({ folder, text })}
              repository={repository}
            />
            <NameField value={name} onChange={setName} prefix={repository.branchPrefix} />
          </>
        )}
      </div>
    </div>
  );
}
