import type { ChangedFile } from "@openclaw/worktrees-core/protocol";
import { memo, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Counts, Marks } from "./file-facts.tsx";
import { spellOutUnseen } from "./lines.ts";
import { ShowMore } from "./show-more.tsx";

const FILES_AT_ONCE = 100;

interface EntryProps {
  file: ChangedFile;
  group: string;
  isChosen: boolean;
  onChoose(file: ChangedFile): void;
}

const Entry = memo(function Entry({ file, group, isChosen, onChoose }: EntryProps): ReactNode {
  const path = spellOutUnseen(file.path);
  const nameStart = path.lastIndexOf("/") + 1;
  return (
    <label className="ocw-file ocw-choice">
      <input type="radio" name={group} checked={isChosen} onChange={() => onChoose(file)} />
      <code>
        <span className="ocw-muted">{path.slice(0, nameStart)}</span>
        {path.slice(nameStart)}
      </code>
      <Marks file={file} />
      <Counts {...file} />
    </label>
  );
});

interface FileListProps {
  files: ChangedFile[];
  chosen: number;
  onChoose(file: ChangedFile): void;
}

/** These are radio buttons, so the list is one stop for Tab, and the arrow keys go from file to file. */
export function FileList({ files, chosen, onChoose }: FileListProps): ReactNode {
  const group = useId();
  const list = useRef<HTMLDivElement>(null);
  const [grown, setGrown] = useState(FILES_AT_ONCE);
  // The file after the chosen one is always drawn, for the arrow key to go to.
  const limit = Math.max(grown, chosen + 2);
  useEffect(() => {
    if (chosen > 0) list.current?.children[chosen]?.scrollIntoView({ block: "nearest" });
    else list.current?.scrollTo({ top: 0 });
  }, [chosen]);
  return (
    <div ref={list} className="ocw-files" role="radiogroup" aria-label="Files">
      {files.slice(0, limit).map((file, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a submodule and a file in its place have one path
        <Entry key={index} file={file} group={group} isChosen={index === chosen} onChoose={onChoose} />
      ))}
      <ShowMore left={files.length - limit} noun="file" onClick={() => setGrown(limit * 2)} />
    </div>
  );
}
