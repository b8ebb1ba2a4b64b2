import { useLingui } from "@lingui/react/macro";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  type Annotation,
  NOTE_LIMIT,
} from "../../../../protocol/annotations.ts";
import {
  removeAnnotation,
  saveAnnotation,
} from "../../../data/annotations/annotations.ts";
import { attempt } from "../../../platform/attempt.ts";
import { device } from "../../../platform/device.ts";
import { Button, IconButton } from "../../../ui/Button.tsx";
import layout from "../../../ui/layout.module.css";
import { Sheet } from "../../../ui/Sheet.tsx";
import { showToast } from "../../../ui/toast.ts";
import styles from "./annotations.module.css";
import { Tones } from "./Tones.tsx";

interface NoteEditorProps {
  annotation: Annotation;
  onClose: () => void;
}

export function NoteEditor({
  annotation,
  onClose,
}: NoteEditorProps): ReactNode {
  const { t } = useLingui();
  const [draft, setDraft] = useState(annotation);
  const excess = draft.note.length - NOTE_LIMIT;

  // Closing saves too: a slip of the thumb must not cost a note.
  async function save() {
    if (excess > 0) return;
    if (draft !== annotation) await saveAnnotation(device, draft);
    onClose();
  }
  async function remove() {
    await removeAnnotation(device, annotation);
    onClose();
    const undo = () =>
      attempt(saveAnnotation(device, excess > 0 ? annotation : draft));
    showToast({ text: t`Removed`, action: { label: t`Undo`, run: undo } });
  }

  return (
    <Sheet title={t`Note`} onClose={() => attempt(save())}>
      <p className={styles.excerpt} data-tone={draft.tone}>
        {draft.excerpt}
      </p>
      <textarea
        className={layout.field}
        rows={4}
        aria-label={t`Your note`}
        placeholder={t`Your note`}
        value={draft.note}
        onChange={({ target }) => setDraft({ ...draft, note: target.value })}
      />
      {excess > 0 && (
        <p role="alert">{t`A note holds ${NOTE_LIMIT} characters. Shorten it by ${excess}.`}</p>
      )}
      <div className={layout.spread}>
        {draft.tone === "bookmark" ? (
          <span />
        ) : (
          <Tones
            chosen={draft.tone}
            onPick={(tone) => setDraft({ ...draft, tone })}
          />
        )}
        <IconButton
          icon={Trash2}
          label={t`Remove`}
          onClick={() => attempt(remove())}
        />
      </div>
      <Button
        look="primary"
        disabled={excess > 0}
        onClick={() => attempt(save())}
      >{t`Save`}</Button>
    </Sheet>
  );
}
