import { CategoryDialog } from "./CategoryDialog";
import { MaskDialog } from "./masking/MaskDialog";
import { RejectDialog } from "./rejecting/RejectDialog";
import { StatementDialog } from "./rejecting/StatementDialog";
import { ShortcutHelp } from "./ShortcutHelp";
import type { Change, Targets } from "./targets";
import type { Decisions } from "./useDecisions";

export interface DialogProps {
  /** As they were when the dialog opened. */
  targets: Targets;
  busy: boolean;
  onSubmit: (change: Change) => void;
  onClose: () => void;
}

const DIALOGS = {
  reject: RejectDialog,
  category: CategoryDialog,
  masks: MaskDialog,
  statement: StatementDialog,
  help: ShortcutHelp,
};

export interface Dialog {
  kind: keyof typeof DIALOGS;
  targets: Targets;
}

export function OpenDialog({
  kind,
  targets,
  decisions,
  onClose,
}: Dialog & { decisions: Decisions; onClose: () => void }) {
  const Chosen = DIALOGS[kind];
  return (
    <Chosen
      targets={targets}
      busy={decisions.busy}
      onSubmit={(change) => decisions.decide(targets, change)}
      onClose={onClose}
    />
  );
}
