import { useLingui } from "@lingui/react/macro";
import { NotebookPen } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Annotation } from "../../../../protocol/annotations.ts";
import type { Chapter } from "../../../../protocol/chapter.ts";
import { locate } from "../../../data/annotations/anchor.ts";
import { saveAnnotation } from "../../../data/annotations/annotations.ts";
import { attempt } from "../../../platform/attempt.ts";
import { device } from "../../../platform/device.ts";
import { Button } from "../../../ui/Button.tsx";
import pill from "../Pill.module.css";
import { pager, stagedChapter } from "../stage.ts";
import { paint } from "../tools/highlight-layers.ts";
import { makeAnnotation } from "./make-annotation.ts";
import { NoteEditor } from "./NoteEditor.tsx";
import { Tones } from "./Tones.tsx";

/** The selected words, as the annotation that they would make. */
function selectedAnnotation(): Annotation | undefined {
  const span = pager.selectedSpan();
  const chapter = span && stagedChapter(span.chapterId);
  return chapter && makeAnnotation(chapter, span, "yellow");
}

interface HighlightsProps {
  chapter: Chapter;
  annotations: Annotation[];
}

/** Paints the reader's highlights, and makes new ones from a selection. */
export function Highlights({
  chapter,
  annotations,
}: HighlightsProps): ReactNode {
  const { t } = useLingui();
  const [selected, setSelected] = useState(selectedAnnotation);
  const [editing, setEditing] = useState<Annotation>();

  useEffect(() => {
    const update = () => setSelected(selectedAnnotation());
    document.addEventListener("selectionchange", update);
    return () => {
      document.removeEventListener("selectionchange", update);
      paint("annotations", []);
    };
  }, []);
  useEffect(() => {
    const marks = annotations.filter(({ tone }) => tone !== "bookmark");
    paint(
      "annotations",
      marks.map((mark) =>
        mark.chapterId === chapter.id
          ? { ...mark, ...locate(chapter, mark) }
          : mark,
      ),
    );
    return pager.on("highlight", (id) =>
      setEditing(marks.find((mark) => mark.id === id)),
    );
  }, [annotations, chapter]);

  function keep(annotation: Annotation) {
    getSelection()?.removeAllRanges();
    attempt(saveAnnotation(device, annotation));
    return annotation;
  }
  return (
    <>
      {selected && (
        // A press here must not end the selection that it acts on.
        <div
          className={pill.pill}
          data-snug
          role="toolbar"
          aria-label={t`Selected words`}
          onMouseDown={(event) => event.preventDefault()}
        >
          <Tones onPick={(tone) => keep({ ...selected, tone })} />
          <Button
            look="quiet"
            icon={NotebookPen}
            onClick={() => setEditing(keep(selected))}
          >{t`Add a note`}</Button>
        </div>
      )}
      {editing && (
        <NoteEditor
          annotation={editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
